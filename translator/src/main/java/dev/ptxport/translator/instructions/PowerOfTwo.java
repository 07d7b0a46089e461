package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Routine;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * {@code ex2.approx.f32}, to within two ulps. It is at the heart of every {@code expf}, and a short
 * chain of multiplications is faster than the library call that OpenCL's {@code exp2} becomes.
 */
final class PowerOfTwo {
  static final Routine FLUSHING = routine("ex2.ftz", PowerOfTwo::flushing);
  static final Routine GRADUAL = routine("ex2", PowerOfTwo::gradual);

  /** Adding this leaves a small number's nearest integer in the low bits. */
  private static final float ROUNDER = 0x1.8p23f;

  private static Routine routine(String name, BiFunction<Builder, Value, Value> body) {
    return new Routine(
        name,
        List.of(Type.F32),
        List.of(Type.F32),
        (code, parameters) -> List.of(body.apply(code.ir, parameters.getFirst())));
  }

  private static Value flushing(Builder ir, Value x) {
    Value shifted = ir.apply(Op.FADD, x, real(ROUNDER));
    Value f = ir.apply(Op.FSUB, x, ir.apply(Op.FSUB, shifted, real(ROUNDER)));
    // The Taylor series of 2^f, in pairs of terms that do not wait for each other.
    Value square = ir.apply(Op.FMUL, f, f);
    Value high =
        ir.fma(
            square,
            ir.fma(f, coefficient(7), coefficient(6)),
            ir.fma(f, coefficient(5), coefficient(4)));
    Value low =
        ir.fma(
            square,
            ir.fma(f, coefficient(3), coefficient(2)),
            ir.apply(Op.FMUL, f, coefficient(1)));
    Value power = ir.apply(Op.FADD, ir.fma(ir.apply(Op.FMUL, square, square), high, low), real(1));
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

  private static Value coefficient(int degree) {
    return real(
        IntStream.rangeClosed(1, degree)
            .mapToDouble(factor -> StrictMath.log(2) / factor)
            .reduce(1, (a, b) -> a * b));
  }

  private static Value real(double number) {
    return Value.real(Type.F32, number);
  }

  private PowerOfTwo() {}
}
