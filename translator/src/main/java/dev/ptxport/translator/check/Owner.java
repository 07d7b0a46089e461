package dev.ptxport.translator.check;

/** What the operand that is being checked belongs to, as messages call it. */
final class Owner {
  private Object current = "";

  /** A string stands in messages as it is, and anything else is quoted. */
  void set(Object owner) {
    current = owner;
  }

  @Override
  public String toString() {
    return current instanceof String words ? words : "`" + current + "`";
  }
}
