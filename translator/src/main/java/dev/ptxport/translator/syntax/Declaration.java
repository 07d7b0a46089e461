package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * A variable, register or parameter.
 *
 * @param lanes 1, or the length of a vector
 * @param repeats for {@code name<n>}, n; otherwise {@link #SINGLE}
 * @param elements the product of an array's dimensions: 1 for a scalar, 0 if one is left open
 */
public record Declaration(
    Linkage linkage,
    StateSpace space,
    PtxType type,
    int lanes,
    int alignment,
    Operand.Name name,
    int repeats,
    boolean array,
    long elements,
    @Nullable InitialValue initialValue)
    implements Item, Statement {

  public static final int SINGLE = -1;

  /** The largest variable, in bytes. */
  public static final long MAX_SIZE = 1L << 40;

  public int elementSize() {
    return type.bytes() * lanes;
  }

  public long size() {
    return elements * elementSize();
  }

  @Override
  public Span span() {
    return name;
  }
}
