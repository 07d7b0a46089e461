package dev.ptxport.devicetests.integer;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/** A PTX integer type, which turns bits into exact numbers. */
enum IntegerType {
  U16,
  U32,
  U64,
  S16,
  S32,
  S64;

  static final List<IntegerType> WORDS = List.of(U32, S32);
  static final List<IntegerType> WORDS_AND_LONGS = List.of(U32, S32, U64, S64);

  int bits() {
    return Integer.parseInt(name().substring(1));
  }

  boolean signed() {
    return name().startsWith("S");
  }

  BigInteger of(long bits) {
    long value = field(bits, 0, bits());
    return signed() ? BigInteger.valueOf(value) : new BigInteger(Long.toUnsignedString(value));
  }

  /** {@code length} bits from {@code position} on, extended as this type's are. */
  long field(long bits, int position, int length) {
    long raised = bits << (Long.SIZE - length - position);
    return signed() ? raised >> (Long.SIZE - length) : raised >>> (Long.SIZE - length);
  }

  /** The nearest number of {@code length} bits with this type's signedness. */
  long clamp(BigInteger number, int length) {
    long span = 1L << length;
    long lowest = signed() ? -span / 2 : 0;
    return number
        .max(BigInteger.valueOf(lowest))
        .min(BigInteger.valueOf(lowest + span - 1))
        .longValue();
  }

  /**
   * Fills in {@code $T} with this type, {@code $N} with its width and {@code $W} with twice that.
   */
  String in(String template) {
    return template
        .replace("$T", toString())
        .replace("$N", "" + bits())
        .replace("$W", "" + 2 * bits());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
