package dev.ptxport.translator.ir;

/** A place in memory: a base pointer and a 64-bit offset from it. */
public record Address(Value base, Value offset) {
  public static Address global(Value address) {
    return new Address(Environment.GLOBAL_BASE.value(), address);
  }

  public static Address generic(Value address) {
    return new Address(Environment.GENERIC_BASE.value(), address);
  }

  public static Address shared(Value offset) {
    return new Address(Environment.SHARED_BASE.value(), offset);
  }

  public static Address local(Value offset) {
    return new Address(Environment.LOCAL_BASE.value(), offset);
  }
}
