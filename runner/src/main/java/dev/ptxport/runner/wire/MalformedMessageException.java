package dev.ptxport.runner.wire;

/** Bytes that no writer of this build makes. */
public final class MalformedMessageException extends RuntimeException {
  MalformedMessageException(String message) {
    super(message);
  }
}
