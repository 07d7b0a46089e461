package dev.ptxport.runner.model;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;

/** The type of a buffer's elements or of a scalar. An element travels as its bits in a long. */
public enum ElementType {
  U8(1),
  S8(1),
  U16(2),
  S16(2),
  U32(4),
  S32(4),
  U64(8),
  S64(8),
  F16(2),
  F32(4),
  F64(8);

  private final int size;

  ElementType(int size) {
    this.size = size;
  }

  public static ElementType named(String name) {
    return Names.constant(ElementType.class, "type", name);
  }

  public int size() {
    return size;
  }

  public boolean isFloat() {
    return this == F16 || this == F32 || this == F64;
  }

  private boolean isSigned() {
    return this == S8 || this == S16 || this == S32 || this == S64;
  }

  /** The bits of an integer, which a float type rounds. */
  public long bitsOf(BigInteger value) {
    if (isFloat()) {
      return bitsOf(value.doubleValue());
    }
    boolean fits =
        isSigned()
            ? value.bitLength() < 8 * size
            : value.signum() >= 0 && value.bitLength() <= 8 * size;
    if (!fits) {
      throw doesNotFit(value);
    }
    return value.longValue();
  }

  /** The bits of the nearest value of a float type; an integer type takes only exact integers. */
  public long bitsOf(double value) {
    if (!isFloat()) {
      if (value != Math.rint(value) || Math.abs(value) >= 0x1p53) {
        throw doesNotFit(value);
      }
      return bitsOf(BigInteger.valueOf((long) value));
    }
    long bits =
        switch (this) {
          case F16 -> Float.floatToFloat16(roundToOdd(value));
          case F32 -> Float.floatToRawIntBits((float) value);
          default -> Double.doubleToRawLongBits(value);
        };
    if (Double.isFinite(value) && Double.isInfinite(toDouble(bits))) {
      throw doesNotFit(value);
    }
    return bits;
  }

  /** The value of an element of a float type. */
  double toDouble(long bits) {
    return switch (this) {
      case F16 -> Float.float16ToFloat((short) bits);
      case F32 -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** Reads the little-endian element that starts at byte {@code at}, zero-extended. */
  public long read(byte[] bytes, int at) {
    long bits = 0;
    for (int i = size - 1; i >= 0; i--) {
      bits = bits << 8 | (bytes[at + i] & 0xff);
    }
    return bits;
  }

  public void write(byte[] bytes, int at, long bits) {
    for (int i = 0; i < size; i++) {
      bytes[at + i] = (byte) (bits >>> (8 * i));
    }
  }

  public byte[] toBytes(long... elements) {
    byte[] bytes = new byte[elements.length * size];
    for (int i = 0; i < elements.length; i++) {
      write(bytes, i * size, elements[i]);
    }
    return bytes;
  }

  /** An element's value, followed by its bits. */
  String show(long bits) {
    int unused = 64 - 8 * size;
    String value =
        switch (this) {
          case F64 -> Double.toString(toDouble(bits));
          case F16, F32 -> Float.toString((float) toDouble(bits));
          case S8, S16, S32, S64 -> Long.toString(bits << unused >> unused);
          case U8, U16, U32, U64 -> Long.toUnsignedString(bits);
        };
    return value + " (0x" + HexFormat.of().toHexDigits(bits, 2 * size) + ")";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Narrows so that a second rounding, to f16, gives what a single one would. */
  private static float roundToOdd(double value) {
    float nearest = (float) value;
    boolean keep =
        nearest == value || !Float.isFinite(nearest) || (Float.floatToRawIntBits(nearest) & 1) == 1;
    return keep ? nearest : Math.nextAfter(nearest, value);
  }

  private InvalidRequestException doesNotFit(Number value) {
    return new InvalidRequestException(value + " does not fit " + this);
  }
}
