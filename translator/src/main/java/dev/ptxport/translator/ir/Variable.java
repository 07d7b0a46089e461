package dev.ptxport.translator.ir;

import org.jspecify.annotations.Nullable;

/** A mutable scalar. It takes values of any type of its size, and is zero before the first. */
public final class Variable {
  private final Type type;

  // What the builder knows of it in the block under construction.
  @Nullable Block knownIn;
  @Nullable Value known;
  boolean assigned;

  // An assignment that is written only if some block turns out to read the variable.
  boolean defersAssignment;
  @Nullable Block deferredIn;
  @Nullable Value deferred;

  /** Scratch space for the pass that is running. */
  public @Nullable Object note;

  public Variable(Type type) {
    this.type = type;
  }

  /**
   * One that is likely never read outside its block. No pass may run while it is being built with.
   */
  public static Variable temporary(Type type) {
    var variable = new Variable(type);
    variable.defersAssignment = true;
    return variable;
  }

  public Type type() {
    return type;
  }
}
