package dev.ptxport.runner.json;

import dev.ptxport.runner.model.InvalidRequestException;

/** A document that is no JSON, or not of the shape that was expected. */
public final class MalformedJsonException extends InvalidRequestException {
  MalformedJsonException(String message) {
    super(message);
  }
}
