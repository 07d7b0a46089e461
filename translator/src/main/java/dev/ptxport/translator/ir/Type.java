package dev.ptxport.translator.ir;

import java.util.Locale;

/** The type of a value. Pointers point at bytes, and differ in the memory that they address. */
public enum Type {
  VOID(0),
  BOOL(1),
  I8(8),
  I16(16),
  I32(32),
  I64(64),
  F32(32),
  F64(64),
  /** Like the next, only moved to and from memory, and taken apart. */
  I32X4(128),
  I64X2(128),
  GLOBAL_POINTER(64),
  GENERIC_POINTER(64),
  SHARED_POINTER(64),
  PRIVATE_POINTER(64),
  TABLE_POINTER(64);

  private final int bits;

  Type(int bits) {
    this.bits = bits;
  }

  public static Type integer(int bits) {
    return switch (bits) {
      case 8 -> I8;
      case 16 -> I16;
      case 32 -> I32;
      case 64 -> I64;
      default -> throw new IllegalArgumentException("no integer has " + bits + " bits");
    };
  }

  public int bits() {
    return bits;
  }

  public int bytes() {
    return bits / 8;
  }

  /** All ones, in this type's width. */
  public long mask() {
    return -1L >>> (64 - bits);
  }

  public boolean isInteger() {
    return this == I32 || this == I64 || this == I16 || this == I8;
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  public boolean isPointer() {
    return compareTo(GLOBAL_POINTER) >= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
