package dev.ptxport.translator.ir;

import java.util.Locale;

/** How an atomic operation or fence orders other accesses, and for which threads. */
public record Ordering(Semantics semantics, Scope scope) {
  public static final Ordering RELAXED = new Ordering(Semantics.RELAXED, Scope.DEVICE);

  public enum Semantics {
    RELAXED,
    ACQUIRE,
    RELEASE,
    ACQUIRE_RELEASE,
    SEQUENTIAL
  }

  public enum Scope {
    BLOCK,
    DEVICE,
    SYSTEM
  }

  @Override
  public String toString() {
    return (semantics + " " + scope).toLowerCase(Locale.ROOT);
  }
}
