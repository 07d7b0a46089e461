package dev.ptxport.translator.numeric;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;

/** The basic operations on {@code f32} and {@code f64} values. Results are rounded to nearest. */
public record Floats(Builder ir) {
  public Value add(Value a, Value b) {
    return ir.apply(Op.FADD, a, b);
  }

  public Value sub(Value a, Value b) {
    return ir.apply(Op.FSUB, a, b);
  }

  public Value mul(Value a, Value b) {
    return ir.apply(Op.FMUL, a, b);
  }

  public Value div(Value a, Value b) {
    return ir.apply(Op.FDIV, a, b);
  }

  public Value neg(Value a) {
    return ir.apply(Op.FNEG, a);
  }

  public Value abs(Value a) {
    return ir.apply(Op.FABS, a);
  }

  public Value less(Value a, Value b) {
    return ir.compare(Op.FLT, a, b);
  }

  public Value less(Value a, double b) {
    return less(a, like(a, b));
  }

  public Value less(double a, Value b) {
    return less(like(b, a), b);
  }

  public Value eitherIsNan(Value a, Value b) {
    return ir.or(ir.isNan(a), ir.isNan(b));
  }

  public Value isFinite(Value a) {
    return less(abs(a), Double.POSITIVE_INFINITY);
  }

  /** Whether {@code a} is zero or subnormal. */
  public Value isTiny(Value a) {
    return less(abs(a), smallestNormal(a.type()));
  }

  /** To the other floating-point type, or to the same. */
  public Value resize(Value a, Type type, Rounding rounding) {
    if (a.type() == type) {
      return a;
    }
    return ir.convert(
        Op.FLOAT_TO_FLOAT, a, type, type == Type.F64 ? Rounding.NEAREST_EVEN : rounding);
  }

  public Value toDouble(Value a) {
    return resize(a, Type.F64, Rounding.NEAREST_EVEN);
  }

  /** The sign bit alone, as an integer. */
  public Value sign(Value a) {
    return ir.and(ir.bits(a), 1L << (a.type().bits() - 1));
  }

  /** {@code a} with its sign flipped by a {@link #sign}. */
  public Value flip(Value a, Value sign) {
    return ir.bitcast(ir.xor(ir.bits(a), sign), a.type());
  }

  /**
   * {@code result}, or {@code a} if that is NaN. PoCL's compiler takes some library functions of a
   * NaN to be undefined, once it knows the operand.
   */
  public Value keepingNan(Value a, Value result) {
    return ir.select(ir.isNan(a), a, result);
  }

  /** Turns a subnormal into the zero of its sign. */
  public Value flush(Value a) {
    return isFlushed(a) ? a : ir.select(isTiny(a), mul(a, like(a, 0)), a);
  }

  /** Clamps to the range from +0 to 1. NaN gives +0. */
  public Value saturate(Value a) {
    Value positive = ir.select(less(0, a), a, like(a, 0));
    return ir.select(less(positive, 1), positive, like(a, 1));
  }

  /** Turns what is negative into +0, and keeps NaN. */
  public Value rectify(Value a) {
    return ir.select(ir.compare(Op.FLE, a, like(a, 0)), like(a, 0), a);
  }

  /** The greater or the lesser, with -0 below +0. Any NaN gives way to a number. */
  public Value extreme(Value a, Value b, boolean greater) {
    Value chosen = ir.select(ir.or(greater ? less(b, a) : less(a, b), ir.isNan(b)), a, b);
    if (isNonZeroConstant(a) || isNonZeroConstant(b)) {
      return chosen;
    }
    Value ofEquals = ir.apply(greater ? Op.AND : Op.OR, ir.bits(a), ir.bits(b));
    return ir.select(ir.compare(Op.FEQ, a, b), ir.bitcast(ofEquals, a.type()), chosen);
  }

  /** The NaN that has all bits but the sign. */
  public static Value canonicalNan(Type type) {
    return Value.constant(type, type.mask() >>> 1);
  }

  public static Value like(Value model, double number) {
    return Value.real(model.type(), number);
  }

  /** What the size of {@code a} cannot exceed, as far as a constant or {@link #saturate} tells. */
  static double bound(Value a) {
    if (a.isConstant()) {
      return Math.abs(
          a.type() == Type.F32
              ? Float.intBitsToFloat((int) a.immediate())
              : Double.longBitsToDouble(a.immediate()));
    }
    boolean saturated = isClamp(a, 1, 1) && isClamp(a.operand(1), 0, 0);
    return saturated ? 1 : Double.POSITIVE_INFINITY;
  }

  /**
   * Whether {@code a} is a value if that passes a test against {@code limit}, and else the limit.
   */
  private static boolean isClamp(Value a, int sideOfLimit, double limit) {
    return a.op() == Op.SELECT
        && a.operand(0).op() == Op.FLT
        && a.operand(0).operand(1 - sideOfLimit) == a.operand(1)
        && a.operand(0).operand(sideOfLimit).sameAs(like(a, limit))
        && a.operand(2).sameAs(like(a, limit));
  }

  private static double smallestNormal(Type type) {
    return type == Type.F32 ? Float.MIN_NORMAL : Double.MIN_NORMAL;
  }

  private static boolean isNonZeroConstant(Value a) {
    return a.isConstant() && (a.immediate() & (a.type().mask() >>> 1)) != 0;
  }

  /** Whether {@link #flush} made {@code a}, as it did most operands in code built for fast math. */
  private static boolean isFlushed(Value a) {
    if (a.op() != Op.SELECT || a.operand(0).op() != Op.FLT || a.operand(1).op() != Op.FMUL) {
      return false;
    }
    Value magnitude = a.operand(0).operand(0);
    return magnitude.op() == Op.FABS
        && magnitude.operand(0) == a.operand(2)
        && a.operand(0).operand(1).sameAs(like(a, smallestNormal(a.type())))
        && a.operand(1).operand(1).isConstant(0);
  }
}
