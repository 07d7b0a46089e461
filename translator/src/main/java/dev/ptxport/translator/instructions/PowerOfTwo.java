package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Routine;
import dev.ptxport.translator.passes.Exponentials;

/**
 * {@code ex2.approx.f32}, to within two ulps. A short chain of multiplications is faster than the
 * library call that OpenCL's {@code exp2} becomes.
 */
final class PowerOfTwo {
  static final Routine FLUSHING =
      Routine.pure(
          Exponentials.POWER_OF_TWO, Type.F32, 1, (code, in) -> flushing(code.ir, in.getFirst()));
  static final Routine GRADUAL =
      Routine.pure("ex2", Type.F32, 1, (code, in) -> gradual(code.ir, in.getFirst()));

  private static Value flushing(Builder ir, Value x) {
    Value rounder = real(Exponentials.ROUNDER);
    Value shifted = ir.apply(Op.FADD, x, rounder);
    Value power =
        Exponentials.powerOfFraction(ir, ir.apply(Op.FSUB, x, ir.apply(Op.FSUB, shifted, rounder)));
    Value scaled =
        ir.bitcast(ir.add(ir.bits(power), ir.shl(ir.bits(shifted), Float.PRECISION - 1)), Type.F32);
    Value infiniteOrNan = ir.apply(Op.FMUL, x, real(Double.POSITIVE_INFINITY));
    Value finite = ir.select(isSubnormal(ir, x), real(0), scaled);
    return ir.select(ir.compare(Op.FLT, x, real(Float.MAX_EXPONENT + 1)), finite, infiniteOrNan);
  }

  private static Value gradual(Builder ir, Value x) {
    Value subnormal = isSubnormal(ir, x);
    Value power = flushing(ir, ir.select(subnormal, ir.apply(Op.FADD, x, real(64)), x));
    return ir.select(subnormal, ir.apply(Op.FMUL, power, real(0x1p-64)), power);
  }

  private static Value isSubnormal(Builder ir, Value exponent) {
    return ir.compare(Op.FLT, exponent, real(Float.MIN_EXPONENT));
  }

  private static Value real(double number) {
    return Value.real(Type.F32, number);
  }

  private PowerOfTwo() {}
}
