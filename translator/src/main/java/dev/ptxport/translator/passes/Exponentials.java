package dev.ptxport.translator.passes;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Flushing;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the instructions that NVIDIA's maths library has for {@code expf}, and spells them for
 * a device that has neither directed rounding nor {@code ex2}:
 *
 * <pre>{@code
 * j = fma.rm(sat(x * log2(e) / 252 + 0.5), 252, 12582913)
 * e^x = ex2.approx.ftz(x * log2(e) - (j - 12583039)) * as_float(as_int(j) << 23)
 * }</pre>
 *
 * <p>The product stays within what the error bound of {@code ex2.approx} allows it to be.
 */
public final class Exponentials {
  /** The routines that the two instructions are calls of. */
  public static final String FMA_DOWN = "fma.rm.f32";

  public static final String POWER_OF_TWO = "ex2.ftz";

  /** Adding this leaves a small number's nearest integer in the low bits. */
  public static final float ROUNDER = 0x1.8p23f;

  private static final float LOG2_E = 0x1.715476p0f;
  private static final float REST_OF_LOG2_E = 0x1.4ae0cp-26f;
  private static final float LOG2_E_OVER_252 = 0x1.77313ap-8f;

  /** Below this, the product is too small to change any sum. */
  private static final float NEGLIGIBLE = -150;

  /** From here on, the first factor is infinite, which it is for us at {@link #INFINITE}. */
  private static final float OVERFLOWING = 0x1.601e68p7f;

  private static final float INFINITE = 177;

  /** Of f^6 down to f^1, for the least relative error in 2^f. */
  private static final float[] COEFFICIENTS = {
    0x1.41fb9ep-13f, 0x1.5f3e8p-10f, 0x1.3b2d4ep-7f, 0x1.c6aee8p-5f, 0x1.ebfbdcp-3f, 0x1.62e43p-1f
  };

  /** 2^f to within an ulp, for f from -0.5 to 0.5. */
  public static Value powerOfFraction(Builder ir, Value f) {
    Value sum = real(COEFFICIENTS[0]);
    for (int i = 1; i < COEFFICIENTS.length; i++) {
      sum = ir.fma(sum, f, real(COEFFICIENTS[i]));
    }
    return ir.fma(sum, f, real(1));
  }

  static void run(Function function) {
    if (function.summary().callees().stream().noneMatch(callee -> callee.isRoutine(FMA_DOWN))) {
      return;
    }
    Map<Value, Value> exponents = new HashMap<>();
    function.forEachInstruction(product -> {
      if (product.op() == Op.FMUL || product.op() == Op.FMA) {
        Stream.of(
                exponentOf(input(product, 0), input(product, 1)),
                exponentOf(input(product, 1), input(product, 0)))
            .filter(Objects::nonNull)
            .forEach(x -> exponents.put(product, x));
      }
    });
    if (!exponents.isEmpty()) {
      Rewriter.rewrite(
          function,
          exponents::containsKey,
          (ir, product) -> respell(ir, product, requireNonNull(exponents.get(product))));
      Pipeline.tidy(function);
    }
  }

  /** Gives each factor half of the power of two, so that neither is subnormal. */
  private static void respell(Builder ir, Value product, Value exponent) {
    Value raised = ir.select(less(ir, exponent, real(NEGLIGIBLE)), real(NEGLIGIBLE), exponent);
    Value x = ir.select(ir.compare(Op.FLE, real(OVERFLOWING), raised), real(INFINITE), raised);
    Value biased = real(ROUNDER + 2 * Float.MAX_EXPONENT);
    Value whole = ir.fma(x, real(LOG2_E), biased);
    Value fraction =
        ir.fma(x, real(REST_OF_LOG2_E), ir.fma(x, real(LOG2_E), ir.apply(Op.FSUB, biased, whole)));
    Value half = ir.lshr(ir.bits(whole), 1);
    Value rest = ir.sub(ir.bits(whole), half);
    product.setOperand(0, ir.apply(Op.FMUL, powerOfFraction(ir, fraction), withExponent(ir, rest)));
    product.setOperand(1, withExponent(ir, half));
    ir.keep(product);
  }

  private static Value withExponent(Builder ir, Value biased) {
    return ir.bitcast(ir.shl(biased, Float.PRECISION - 1), Type.F32);
  }

  /** The x of which {@code power * scale} is e^x, if it is. */
  private static @Nullable Value exponentOf(Value power, Value scale) {
    if (!isResultOf(power, POWER_OF_TWO)) {
      return null;
    }
    Value reduced = input(power.operand(0), 0);
    if (!is(reduced, Op.FMA, 1, REST_OF_LOG2_E)) {
      return null;
    }
    Value x = input(reduced, 0);
    Value high = input(reduced, 2);
    if (!is(high, Op.FMA, 1, LOG2_E) || input(high, 0) != x || input(high, 2).op() != Op.FNEG) {
      return null;
    }
    Value whole = input(input(high, 2), 0);
    return is(whole, Op.FADD, 1, -(ROUNDER + 127))
            && isScale(scale, input(whole, 0))
            && isWholePart(input(whole, 0), x)
        ? x
        : null;
  }

  private static boolean isScale(Value scale, Value j) {
    if (scale.op() != Op.BITCAST || scale.operand(0).op() != Op.SHL) {
      return false;
    }
    Value shifted = scale.operand(0).operand(0);
    return scale.operand(0).operand(1).isConstant(Float.PRECISION - 1)
        && shifted.op() == Op.BITCAST
        && input(shifted, 0) == j;
  }

  private static boolean isWholePart(Value j, Value x) {
    if (!isResultOf(j, FMA_DOWN)) {
      return false;
    }
    Value call = j.operand(0);
    Value saturated = input(call, 0);
    if (!is(call, Op.CALL, 1, 252)
        || !is(call, Op.CALL, 2, ROUNDER + 1)
        || !isClamp(saturated, 1, 1)
        || !isClamp(saturated.operand(1), 0, 0)) {
      return false;
    }
    Value scaled = input(saturated.operand(1), 1);
    return is(scaled, Op.FMA, 1, LOG2_E_OVER_252)
        && is(scaled, Op.FMA, 2, 0.5f)
        && input(scaled, 0) == x;
  }

  /** Whether it is a value if that passes a test against {@code limit}, and else the limit. */
  private static boolean isClamp(Value value, int sideOfLimit, float limit) {
    return is(value, Op.SELECT, 2, limit)
        && is(value.operand(0), Op.FLT, sideOfLimit, limit)
        && value.operand(0).operand(1 - sideOfLimit) == value.operand(1);
  }

  private static boolean isResultOf(Value value, String routine) {
    return value.op() == Op.RESULT
        && value.operand(0).attachment() instanceof Function callee
        && callee.isRoutine(routine);
  }

  private static boolean is(Value value, Op op, int operand, float constant) {
    return value.op() == op && value.operand(operand).sameAs(real(constant));
  }

  /** No subnormal on the way can change the product, so {@code .ftz} makes no difference. */
  private static Value input(Value value, int operand) {
    return Flushing.original(value.operand(operand));
  }

  private static Value less(Builder ir, Value a, Value b) {
    return ir.compare(Op.FLT, a, b);
  }

  private static Value real(float number) {
    return Value.real(Type.F32, number);
  }

  private Exponentials() {}
}
