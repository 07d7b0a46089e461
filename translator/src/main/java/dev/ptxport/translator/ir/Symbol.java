package dev.ptxport.translator.ir;

import org.jspecify.annotations.Nullable;

/**
 * A number that is known only once the whole module is: an offset, a size or a function's address.
 */
public final class Symbol {
  private final String name;
  private final @Nullable Object owner;
  private final Value leaf = Value.leaf(Op.SYMBOL, Type.I64, 0, this);
  private long resolved;

  /** {@code owner} is the {@link Storage} or {@link Function} whose address this is, if any. */
  public Symbol(String name, @Nullable Object owner) {
    this.name = name;
    this.owner = owner;
  }

  public Value value() {
    return leaf;
  }

  public @Nullable Object owner() {
    return owner;
  }

  public long resolved() {
    return resolved;
  }

  public void resolve(long number) {
    resolved = number;
  }

  @Override
  public String toString() {
    return name;
  }
}
