package dev.ptxport.translator.numeric;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Flushing;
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
    return Flushing.isTiny(ir, a);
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

  /**
   * To the integer toward zero, or the nearest that {@code type} has; any for NaN. Intel's runtime
   * does SPIR-V's saturated conversion lane by lane, and cannot link it for 32 lanes.
   */
  public Value truncate(Value a, Type type, boolean signed) {
    double limit = Math.scalb(1.0, signed ? type.bits() - 1 : type.bits());
    double highest = a.type() == Type.F32 ? Math.nextDown((float) limit) : Math.nextDown(limit);
    Value fitting = clamp(a, signed ? -limit : 0, highest);
    return ir.select(
        less(a, limit),
        ir.convert(signed ? Op.FLOAT_TO_SIGNED : Op.FLOAT_TO_UNSIGNED, fitting, type),
        Value.constant(type, type.mask() >>> (signed ? 1 : 0)));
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
    return Flushing.flush(ir, a);
  }

  /** Clamps to the range from +0 to 1. NaN gives +0. */
  public Value saturate(Value a) {
    return clamp(a, 0, 1);
  }

  /** NaN gives {@code low}. */
  private Value clamp(Value a, double low, double high) {
    Value raised = ir.select(less(low, a), a, like(a, low));
    return ir.select(less(raised, high), raised, like(a, high));
  }

  /** Turns what is negative into +0, and keeps NaN. */
  public Value rectify(Value a) {
    return ir.select(ir.compare(Op.FLE, a, like(a, 0)), like(a, 0), a);
  }

  /** The greater or the lesser, with -0 below +0. Any NaN gives way to a number. */
  public Value extreme(Value a, Value b, boolean greater) {
    // The inner choice is one instruction on a CPU.
    Value chosen = ir.select(ir.isNan(b), a, ir.select(greater ? less(b, a) : less(a, b), a, b));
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

  private static boolean isNonZeroConstant(Value a) {
    return a.isConstant() && (a.immediate() & (a.type().mask() >>> 1)) != 0;
  }
}
