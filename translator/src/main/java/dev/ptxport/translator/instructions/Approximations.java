package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.instructions.FloatModifiers.flushed;
import static dev.ptxport.translator.instructions.FloatModifiers.source;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.Floats;

/** The {@code .approx} and {@code .full} instructions, which the ISA defines by error bounds. */
final class Approximations {
  private static final String UNARY = "=T, T";
  private static final long HIGH_WORD = -1L << 32;

  static void define(Forms forms) {
    forms.pure("div(.approx|.full){.ftz}.f32", "=T, T, T", Approximations::divide);
    forms.pure("rcp.approx{.ftz}.f32", UNARY, Approximations::reciprocal);
    forms.pure("sqrt.approx{.ftz}.f32", UNARY, site -> function(site, Op.SQRT));
    forms.pure("rsqrt.approx{.ftz}.f32", UNARY, site -> function(site, Op.RSQRT));
    forms.pure("sin.approx{.ftz}.f32", UNARY, site -> function(site, Op.SIN));
    forms.pure("cos.approx{.ftz}.f32", UNARY, site -> function(site, Op.COS));
    forms.pure("lg2.approx{.ftz}.f32", UNARY, site -> function(site, Op.LOG2));
    forms
        .pure(
            "tanh.approx.f32",
            UNARY,
            site -> site.out(0, exponential(site.ir, Op.TANH, site.in(1))))
        .since(75);
    forms.pure("ex2.approx{.ftz}.f32", UNARY, Approximations::power);
    forms.pure("rsqrt.approx.f64", UNARY, site -> function(site, Op.RSQRT)).since(13);
    forms.pure("rcp.approx.ftz.f64", UNARY, site -> gross(site, false)).since(20);
    forms.pure("rsqrt.approx.ftz.f64", UNARY, site -> gross(site, true)).since(20);
  }

  /** {@link Op#EXP2} or {@link Op#TANH}. */
  static Value exponential(Builder ir, Op op, Value a) {
    return new Floats(ir).keepingNan(a, ir.apply(op, a));
  }

  /** None of these turns a normal number into a subnormal one. */
  private static void function(Site site, Op op) {
    site.out(0, site.ir.apply(op, source(site, 1)));
  }

  private static void power(Site site) {
    site.out(
        0,
        site.call(
            FloatModifiers.flushes(site) ? PowerOfTwo.FLUSHING : PowerOfTwo.GRADUAL, site.in(1)));
  }

  private static void reciprocal(Site site) {
    Value a = source(site, 1);
    site.out(0, flushed(site, site.ir.apply(Op.FDIV, Floats.like(a, 1), a)));
  }

  private static void divide(Site site) {
    var floats = new Floats(site.ir);
    Value divisor = source(site, 2);
    if (site.has("approx")) {
      // The hardware multiplies by the reciprocal, which is zero where it would be subnormal.
      Value infinite = floats.mul(divisor, Floats.like(divisor, Double.POSITIVE_INFINITY));
      divisor = site.ir.select(floats.less(0x1p126, floats.abs(divisor)), infinite, divisor);
    }
    site.out(0, flushed(site, floats.div(source(site, 1), divisor)));
  }

  /** Only the high words of the operand and the result count. */
  private static void gross(Site site, boolean ofRoot) {
    Builder ir = site.ir;
    var floats = new Floats(ir);
    Value a = floats.flush(ir.bitcast(ir.and(ir.bits(site.in(1)), HIGH_WORD), Type.F64));
    Value inverse = floats.flush(floats.div(Floats.like(a, 1), ofRoot ? ir.apply(Op.SQRT, a) : a));
    Value bits = ir.bits(ir.select(ir.isNan(inverse), Floats.canonicalNan(Type.F64), inverse));
    site.out(0, ir.and(bits, HIGH_WORD));
  }

  private Approximations() {}
}
