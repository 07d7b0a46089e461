package dev.ptxport.translator.ir;

/** Read-only 64-bit words that are part of the binary. */
public final class Table {
  /** The most words in one table, well within what one SPIR-V instruction can list. */
  public static final int MAX_WORDS = 1 << 15;

  private final long[] words;
  private final Value pointer = Value.leaf(Op.TABLE, Type.TABLE_POINTER, 0, this);

  public Table(long[] words) {
    this.words = words;
  }

  public long[] words() {
    return words;
  }

  public Address at(Value offset) {
    return new Address(pointer, offset);
  }

  @Override
  public String toString() {
    return "table[" + words.length + "]";
  }
}
