package dev.ptxport.translator.numeric;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.syntax.PtxType;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The floating-point formats narrower than {@code f32}. A value is held in the low bits of an
 * integer, except that {@code tf32} lies in the high bits of 32, as an {@code f32} would.
 */
public enum NarrowFloat {
  F16(5, 10, Specials.IEEE),
  BF16(8, 7, Specials.IEEE),
  TF32(8, 10, Specials.IEEE),
  E4M3(4, 3, Specials.NAN),
  E5M2(5, 2, Specials.IEEE),
  E2M3(2, 3, Specials.NONE),
  E3M2(3, 2, Specials.NONE),
  E2M1(2, 1, Specials.NONE),
  /** A power of two, from 2<sup>-127</sup> on: it has no sign and no zero. */
  UE8M0(8, 0, Specials.NAN);

  /** What the greatest codes stand for. */
  private enum Specials {
    /** The top exponent holds infinity and the NaNs. */
    IEEE,
    /** Only the code with all bits is NaN. */
    NAN,
    NONE
  }

  /** Drops low bits from a magnitude: any number of them, though only 31 can be other than zero. */
  @FunctionalInterface
  private interface Shortening {
    Value apply(Value magnitude, Value droppedBits);
  }

  private static final int F32_FRACTION = 23;
  private static final int F32_BIAS = 127;
  private static final int F32_INFINITY = 0x7f800000;
  private static final int F32_HALF_OF_SMALLEST_NORMAL = 0x00400000;

  private final int exponentBits;
  private final int fractionBits;
  private final Specials specials;

  NarrowFloat(int exponentBits, int fractionBits, Specials specials) {
    this.exponentBits = exponentBits;
    this.fractionBits = fractionBits;
    this.specials = specials;
  }

  /** The format of a type, or of the elements of a packed one; null for any other type. */
  public static @Nullable NarrowFloat find(PtxType type) {
    return switch (type) {
      case F16, F16X2 -> F16;
      case BF16, BF16X2 -> BF16;
      case TF32 -> TF32;
      case E4M3, E4M3X2, E4M3X4 -> E4M3;
      case E5M2, E5M2X2, E5M2X4 -> E5M2;
      case E2M3, E2M3X2, E2M3X4 -> E2M3;
      case E3M2, E3M2X2, E3M2X4 -> E3M2;
      case E2M1, E2M1X2, E2M1X4 -> E2M1;
      case UE8M0X2 -> UE8M0;
      default -> null;
    };
  }

  public static NarrowFloat of(PtxType type) {
    return requireNonNull(find(type));
  }

  /** The integer type that holds one value. */
  public Type storage() {
    return this == TF32 ? Type.I32 : magnitudeBits() > 8 ? Type.I16 : Type.I8;
  }

  /** The sign bit of a value. */
  public long signMask() {
    return 1L << magnitudeBits();
  }

  /**
   * The exact {@code f32} for {@code bits}, an integer of any type whose spare bits are ignored.
   */
  public Value widen(Builder ir, Value bits) {
    Value word = ir.resize(ir.bits(bits), Type.I32, false);
    Value wide =
        switch (this) {
          case TF32 -> ir.and(word, -1L << droppedBits());
          case BF16 -> ir.shl(word, droppedBits());
          case UE8M0 -> widenPower(ir, ir.and(word, allOnes()));
          default -> {
            Value sign = ir.shl(ir.and(word, signMask()), 31L - magnitudeBits());
            yield ir.or(sign, widenMagnitude(ir, ir.and(word, allOnes())));
          }
        };
    return ir.bitcast(wide, Type.F32);
  }

  /** Rounds to nearest even, and overflows to infinity. */
  public Value narrow(Builder ir, Value number) {
    return narrow(ir, number, Rounding.NEAREST_EVEN, false);
  }

  /**
   * Rounds an {@code f32} or {@code f64} once, to a value of the {@link #storage} type. Any NaN
   * gives the code with all bits but the sign.
   *
   * @param finite whether overflows and infinities give the greatest finite magnitude
   */
  public Value narrow(Builder ir, Value number, Rounding rounding, boolean finite) {
    Value single = number.type() == Type.F64 ? toOddSingle(ir, number) : number;
    Value outward =
        switch (rounding) {
          case NEAREST_EVEN -> Value.TRUE;
          case TOWARD_ZERO -> Value.FALSE;
          case UP -> this == UE8M0 ? Value.TRUE : ir.not(ir.slt(ir.bits(single), 0));
          case DOWN -> this == UE8M0 ? Value.FALSE : ir.slt(ir.bits(single), 0);
        };
    Shortening shortening =
        rounding == Rounding.NEAREST_EVEN
            ? adding(
                ir,
                (magnitude, dropped) ->
                    ir.add(ir.lshr(ones(ir, dropped), 1), ir.and(ir.lshr(magnitude, dropped), 1)))
            : adding(ir, (_, dropped) -> ir.select(outward, ones(ir, dropped), Value.i32(0)));
    return encode(ir, single, shortening, outward, finite);
  }

  /** Rounds an {@code f32} to nearest, with ties away from zero. */
  public Value narrowTiesAway(Builder ir, Value single, boolean finite) {
    Shortening halfUp = adding(ir, (_, dropped) -> ir.shl(Value.i32(1), ir.add(dropped, -1)));
    return encode(ir, single, halfUp, Value.TRUE, finite);
  }

  /**
   * Rounds an {@code f32} away from zero if adding {@code random} to the leading dropped bits
   * carries. It supplies as many low bits as a normal number drops.
   */
  public Value narrowStochastically(Builder ir, Value single, Value random, boolean finite) {
    Value noise = ir.and(ir.resize(random, Type.I32, false), (1L << droppedBits()) - 1);
    Shortening noisy =
        (magnitude, dropped) -> {
          Value leading = ir.lshr(magnitude, shift(ir, ir.add(dropped, -droppedBits())));
          return ir.lshr(ir.add(leading, noise), droppedBits());
        };
    return encode(ir, single, noisy, Value.TRUE, finite);
  }

  /** Turns a subnormal into the zero of its sign. */
  public Value flush(Builder ir, Value bits) {
    Value exponent = ir.and(bits, allOnes() >> fractionBits << fractionBits);
    return ir.select(ir.eq(exponent, 0), ir.and(bits, signMask()), bits);
  }

  private Value widenMagnitude(Builder ir, Value magnitude) {
    Value aligned = ir.shl(magnitude, droppedBits());
    Value normal = ir.add(aligned, (long) (F32_BIAS - bias()) << F32_FRACTION);
    Value subnormal =
        ir.apply(
            Op.FMUL,
            ir.convert(Op.SIGNED_TO_FLOAT, magnitude, Type.F32, Rounding.NEAREST_EVEN),
            Value.real(Type.F32, Math.scalb(1.0, 1 - bias() - fractionBits)));
    Value finite = ir.select(ir.ult(magnitude, 1L << fractionBits), ir.bits(subnormal), normal);
    return specials == Specials.NONE
        ? finite
        : ir.select(ir.ult(magnitude, greatest() + 1), finite, ir.or(aligned, F32_INFINITY));
  }

  private Value widenPower(Builder ir, Value exponent) {
    Value power =
        ir.max(ir.shl(exponent, F32_FRACTION), Value.i32(F32_HALF_OF_SMALLEST_NORMAL), false);
    return ir.select(ir.eq(exponent, allOnes()), Value.i32(Integer.MAX_VALUE), power);
  }

  /** {@code outward} tells whether a finite number may round to infinity. */
  private Value encode(
      Builder ir, Value single, Shortening shortening, Value outward, boolean finite) {
    Value bits = ir.bits(single);
    Value magnitude = ir.and(bits, Integer.MAX_VALUE);
    Value overflows =
        finite || specials == Specials.NONE
            ? Value.FALSE
            : outward == Value.TRUE ? outward : ir.or(outward, ir.eq(magnitude, F32_INFINITY));
    Value limit = ir.select(overflows, Value.i32(greatest() + 1), Value.i32(greatest()));
    Value code = ir.min(roundMagnitude(ir, magnitude, shortening), limit, false);
    Value signed =
        this == UE8M0
            ? ir.select(ir.ult(magnitude, F32_HALF_OF_SMALLEST_NORMAL + 1), Value.i32(0), code)
            : ir.or(code, ir.and(ir.lshr(bits, 31L - magnitudeBits()), signMask()));
    Value result = ir.select(ir.isNan(single), Value.i32(allOnes()), signed);
    return this == TF32 ? ir.shl(result, droppedBits()) : ir.resize(result, storage(), false);
  }

  private Value roundMagnitude(Builder ir, Value magnitude, Shortening shortening) {
    Value aligned = magnitude;
    Value dropped = Value.i32(droppedBits());
    if (bias() < F32_BIAS) {
      // Rebiasing leaves a subnormal result with its leading bit, and with more bits to drop.
      int smallestNormal = F32_BIAS - bias() + 1;
      Value exponent = ir.min(ir.lshr(magnitude, F32_FRACTION), Value.i32(smallestNormal), false);
      exponent = ir.max(exponent, Value.i32(1), false);
      aligned = ir.sub(magnitude, ir.shl(ir.add(exponent, -1), F32_FRACTION));
      dropped = ir.sub((long) droppedBits() + smallestNormal, exponent);
    }
    return shortening.apply(aligned, dropped);
  }

  /** Adds what {@code increment} makes of the magnitude and the shift, and then truncates. */
  private static Shortening adding(Builder ir, BinaryOperator<Value> increment) {
    return (magnitude, dropped) -> {
      Value shift = shift(ir, dropped);
      return ir.lshr(ir.add(magnitude, increment.apply(magnitude, shift)), shift);
    };
  }

  private static Value shift(Builder ir, Value bits) {
    return ir.min(bits, Value.i32(Integer.SIZE - 1), false);
  }

  private static Value toOddSingle(Builder ir, Value number) {
    var floats = new Floats(ir);
    Value nearest = floats.resize(number, Type.F32, Rounding.NEAREST_EVEN);
    return Inexact.withError(floats, nearest, floats.sub(number, floats.toDouble(nearest))).toOdd();
  }

  private static Value ones(Builder ir, Value count) {
    return ir.add(ir.shl(Value.i32(1), count), -1);
  }

  private int magnitudeBits() {
    return exponentBits + fractionBits;
  }

  private int droppedBits() {
    return F32_FRACTION - fractionBits;
  }

  private int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  private long allOnes() {
    return signMask() - 1;
  }

  /** The code of the greatest finite number. */
  private long greatest() {
    return switch (specials) {
      case IEEE -> allOnes() - (1L << fractionBits);
      case NAN -> allOnes() - 1;
      case NONE -> allOnes();
    };
  }
}
