package dev.ptxport.translator.syntax;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PTX's fundamental types, and the packed and narrow formats that instructions name. */
public enum PtxType {
  PRED(Kind.PREDICATE, 1),
  B8(Kind.BITS, 8),
  B16(Kind.BITS, 16),
  B32(Kind.BITS, 32),
  B64(Kind.BITS, 64),
  B128(Kind.BITS, 128),
  U8(Kind.UNSIGNED, 8),
  U16(Kind.UNSIGNED, 16),
  U32(Kind.UNSIGNED, 32),
  U64(Kind.UNSIGNED, 64),
  S8(Kind.SIGNED, 8),
  S16(Kind.SIGNED, 16),
  S32(Kind.SIGNED, 32),
  S64(Kind.SIGNED, 64),
  F16(Kind.FLOAT, 16),
  F16X2(Kind.FLOAT, 32),
  F32(Kind.FLOAT, 32),
  F64(Kind.FLOAT, 64),
  U16X2(Kind.FORMAT, 32),
  S16X2(Kind.FORMAT, 32),
  F32X2(Kind.FORMAT, 64),
  BF16(Kind.FORMAT, 16),
  BF16X2(Kind.FORMAT, 32),
  TF32(Kind.FORMAT, 32),
  E4M3(Kind.FORMAT, 8),
  E5M2(Kind.FORMAT, 8),
  E2M3(Kind.FORMAT, 6),
  E3M2(Kind.FORMAT, 6),
  E2M1(Kind.FORMAT, 4),
  E4M3X2(Kind.FORMAT, 16),
  E5M2X2(Kind.FORMAT, 16),
  E2M3X2(Kind.FORMAT, 16),
  E3M2X2(Kind.FORMAT, 16),
  E2M1X2(Kind.FORMAT, 8),
  UE8M0X2(Kind.FORMAT, 16),
  E4M3X4(Kind.FORMAT, 32),
  E5M2X4(Kind.FORMAT, 32),
  E2M3X4(Kind.FORMAT, 32),
  E3M2X4(Kind.FORMAT, 32),
  E2M1X4(Kind.FORMAT, 16),
  U4(Kind.FORMAT, 4),
  S4(Kind.FORMAT, 4),
  U2(Kind.FORMAT, 2),
  S2(Kind.FORMAT, 2),
  B1(Kind.FORMAT, 1),
  TEXREF(Kind.OPAQUE, 64),
  SAMPLERREF(Kind.OPAQUE, 64),
  SURFREF(Kind.OPAQUE, 64);

  public enum Kind {
    PREDICATE,
    BITS,
    UNSIGNED,
    SIGNED,
    FLOAT,
    /** Only instructions have such a type; its values live in bit-size registers. */
    FORMAT,
    OPAQUE
  }

  private static final Map<String, PtxType> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(PtxType::modifier, type -> type));

  private final Kind kind;
  private final int bits;

  PtxType(Kind kind, int bits) {
    this.kind = kind;
    this.bits = bits;
  }

  /** The type that a modifier, given without its dot, names. */
  public static @Nullable PtxType named(String modifier) {
    return BY_NAME.get(modifier);
  }

  /** Its name, without the dot. */
  public String modifier() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Kind kind() {
    return kind;
  }

  public int bits() {
    return bits;
  }

  public int bytes() {
    return Math.ceilDiv(bits, 8);
  }

  public boolean isSigned() {
    return kind == Kind.SIGNED;
  }

  public boolean isInteger() {
    return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
  }

  /** The integer type of twice the width. */
  public PtxType doubled() {
    return switch (this) {
      case U16 -> U32;
      case U32 -> U64;
      case S16 -> S32;
      case S32 -> S64;
      default -> throw new IllegalStateException(this + " has no wide form");
    };
  }

  @Override
  public String toString() {
    return "." + modifier();
  }
}
