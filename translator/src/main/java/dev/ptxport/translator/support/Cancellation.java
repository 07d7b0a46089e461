package dev.ptxport.translator.support;

import java.util.concurrent.CancellationException;

/** Stops a translation whose thread was interrupted. Every input-sized loop passes through here. */
public final class Cancellation {
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the translation was interrupted");
    }
  }

  private Cancellation() {}
}
