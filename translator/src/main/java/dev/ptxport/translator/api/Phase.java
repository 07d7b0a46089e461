package dev.ptxport.translator.api;

import java.util.Locale;

/** The steps of a translation that are timed. */
public enum Phase {
  PARSE,
  LOWER,
  OPTIMIZE,
  EMIT;

  /** Receives the time that each phase took, summed over threads, on the translating thread. */
  @FunctionalInterface
  public interface Listener {
    Listener NONE = (_, _) -> {};

    void finished(Phase phase, long nanos);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
