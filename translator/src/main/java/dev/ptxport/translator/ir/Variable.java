package dev.ptxport.translator.ir;

import org.jspecify.annotations.Nullable;

/** A mutable scalar. It takes values of any type of its size, and is zero before the first. */
public final class Variable {
  private final Type type;

  // What the builder knows of it in the block under construction.
  @Nullable Block knownIn;
  @Nullable Value known;
  boolean assigned;

  /** Scratch space for the pass that is running. */
  public @Nullable Object note;

  public Variable(Type type) {
    this.type = type;
  }

  public Type type() {
    return type;
  }
}
