package dev.ptxport.translator.support;

/** Arithmetic on power-of-two alignments. */
public final class Alignment {
  public static long roundUp(long offset, long alignment) {
    return (offset + alignment - 1) & -alignment;
  }

  private Alignment() {}
}
