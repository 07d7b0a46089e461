package dev.ptxport.translator.support;

/** Ends a translation that has met a limit which no one place in the source is to blame for. */
public final class TooLarge extends RuntimeException {
  public TooLarge(String message) {
    super(message, null, false, false);
  }
}
