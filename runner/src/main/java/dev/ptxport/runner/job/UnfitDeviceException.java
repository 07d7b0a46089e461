package dev.ptxport.runner.job;

import dev.ptxport.runner.model.InvalidRequestException;

/** A sound request that a device cannot run, though another might. */
public final class UnfitDeviceException extends InvalidRequestException {
  UnfitDeviceException(String message) {
    super(message);
  }
}
