package dev.ptxport.runner.model;

/** A request that cannot run as it stands. The message is for the user who wrote it. */
public class InvalidRequestException extends RuntimeException {
  public InvalidRequestException(String message) {
    super(message);
  }
}
