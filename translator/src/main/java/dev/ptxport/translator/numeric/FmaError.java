package dev.ptxport.translator.numeric;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Routine;

/**
 * The sign of {@code a * b + c - nearest} in double precision, by error-free transformations. The
 * operands are first scaled to where none of those can overflow or underflow.
 */
final class FmaError {
  static final Routine ROUTINE =
      Routine.pure(
          "fma.error.f64",
          Type.F64,
          4,
          (code, in) -> new FmaError(code.ir).error(in.get(0), in.get(1), in.get(2), in.get(3)));

  private static final int FRACTION_BITS = 52;
  private static final long EXPONENT_MASK = 0x7ff;
  private static final int BIAS = 1023;

  /** Terms whose exponents differ by this much share no bits, so more makes no difference. */
  private static final int FAR = 200;

  /** A number as a significand from 1 to 2 in size, or zero, and a power of two. */
  private record Split(Value significand, Value exponent) {}

  private final Builder ir;
  private final Floats floats;

  private FmaError(Builder ir) {
    this.ir = ir;
    this.floats = new Floats(ir);
  }

  private Value error(Value a, Value b, Value c, Value nearest) {
    Split x = split(a);
    Split y = split(b);
    Value exponent = ir.add(x.exponent(), y.exponent());
    Value scaled =
        scaledError(x.significand(), y.significand(), scale(c, exponent), scale(nearest, exponent));
    Value finite = ir.and(ir.and(floats.isFinite(a), floats.isFinite(b)), floats.isFinite(c));
    Value error = ir.select(floats.isFinite(nearest), scaled, floats.neg(nearest));
    return ir.select(finite, error, Floats.like(a, 0));
  }

  private Value scaledError(Value a, Value b, Value c, Value nearest) {
    Value fused = ir.fma(a, b, c);
    Value product = floats.mul(a, b);
    Value productError = ir.fma(a, b, floats.neg(product));
    Value low = floats.add(c, productError);
    Value high = floats.add(product, low);
    Value highError = floats.add(floats.sub(high, fused), sumError(product, low, high));
    Value fusedError = floats.add(highError, sumError(c, productError, low));
    // The two differ where the unscaled result is subnormal, and so has fewer bits.
    return floats.add(floats.sub(fused, nearest), fusedError);
  }

  private Value sumError(Value a, Value b, Value sum) {
    Value partOfB = floats.sub(sum, a);
    return floats.add(floats.sub(a, floats.sub(sum, partOfB)), floats.sub(b, partOfB));
  }

  private Split split(Value a) {
    Value tiny = floats.isTiny(a);
    Value bits = ir.bits(ir.select(tiny, floats.mul(a, Floats.like(a, 0x1p64)), a));
    Value field = ir.and(ir.lshr(bits, FRACTION_BITS), EXPONENT_MASK);
    Value significand =
        ir.or(ir.and(bits, ~(EXPONENT_MASK << FRACTION_BITS)), (long) BIAS << FRACTION_BITS);
    return new Split(
        ir.select(ir.eq(field, 0), a, ir.bitcast(significand, Type.F64)),
        ir.sub(field, ir.select(tiny, Value.i64(BIAS + 64), Value.i64(BIAS))));
  }

  /** Divides by two to the {@code exponent}, but ends no farther than {@link #FAR} from 1. */
  private Value scale(Value a, Value exponent) {
    Split split = split(a);
    Value left = ir.sub(split.exponent(), exponent);
    Value near = ir.max(ir.min(left, Value.i64(FAR), true), Value.i64(-FAR), true);
    Value power = ir.bitcast(ir.shl(ir.add(near, BIAS), FRACTION_BITS), Type.F64);
    return floats.mul(split.significand(), power);
  }
}
