package dev.ptxport.translator.numeric;

import static dev.ptxport.translator.ir.Rounding.DOWN;
import static dev.ptxport.translator.ir.Rounding.NEAREST_EVEN;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Emitter;
import dev.ptxport.translator.lower.Routine;
import dev.ptxport.translator.passes.Exponentials;

/**
 * IEEE 754 arithmetic in any rounding direction. Devices only round to nearest, so each operation
 * finds the sign of that result's error, without a branch, and steps to a neighbour if it must.
 */
public final class Rounded {
  /** A call, so that {@link Exponentials} can find it. */
  private static final Routine FMA_DOWN =
      Routine.pure(
          Exponentials.FMA_DOWN,
          Type.F32,
          3,
          (code, in) -> new Rounded(code).directedFma(in.get(0), in.get(1), in.get(2), DOWN));

  private final Emitter code;
  private final Builder ir;
  private final Floats floats;

  public Rounded(Emitter code) {
    this.code = code;
    this.ir = code.ir;
    this.floats = new Floats(code.ir);
  }

  public Value add(Value a, Value b, Rounding rounding) {
    // Only when rounding down do opposites cancel to -0.
    Value sum = rounding == DOWN ? floats.neg(floats.sub(floats.neg(a), b)) : floats.add(a, b);
    return rounding == NEAREST_EVEN ? sum : ofSum(sum, a, b).round(rounding);
  }

  public Value sub(Value a, Value b, Rounding rounding) {
    return rounding == NEAREST_EVEN ? floats.sub(a, b) : add(a, floats.neg(b), rounding);
  }

  public Value mul(Value a, Value b, Rounding rounding) {
    Value product = floats.mul(a, b);
    return rounding == NEAREST_EVEN
        ? product
        : Inexact.withResidual(floats, product, a, b, floats.neg(product)).round(rounding);
  }

  public Value fma(Value a, Value b, Value c, Rounding rounding) {
    if (rounding == NEAREST_EVEN) {
      return ir.fma(a, b, c);
    }
    return rounding == DOWN && a.type() == Type.F32
        ? code.call(FMA_DOWN, a, b, c)
        : directedFma(a, b, c, rounding);
  }

  private Value directedFma(Value a, Value b, Value c, Rounding rounding) {
    Value sum =
        rounding == DOWN ? floats.neg(ir.fma(floats.neg(a), b, floats.neg(c))) : ir.fma(a, b, c);
    return ofFma(sum, a, b, c).round(rounding);
  }

  public Value div(Value a, Value b, Rounding rounding) {
    Value quotient = floats.div(a, b);
    if (rounding == NEAREST_EVEN) {
      return quotient;
    }
    Value dividend = floats.flip(a, floats.sign(b));
    return Inexact.withResidual(floats, quotient, floats.neg(quotient), floats.abs(b), dividend)
        .round(rounding);
  }

  public Value sqrt(Value a, Rounding rounding) {
    Value root = ir.apply(Op.SQRT, a);
    return rounding == NEAREST_EVEN
        ? root
        : Inexact.withResidual(floats, root, floats.neg(root), root, floats.abs(a)).round(rounding);
  }

  /** A sum that {@link NarrowFloat#narrow} can round again without harm. */
  public Value addToOdd(Value a, Value b) {
    return ofSum(floats.add(a, b), a, b).toOdd();
  }

  /** Like {@link #addToOdd}. */
  public Value fmaToOdd(Value a, Value b, Value c) {
    return ofFma(ir.fma(a, b, c), a, b, c).toOdd();
  }

  private Inexact ofFma(Value nearest, Value a, Value b, Value c) {
    if (nearest.type() == Type.F64) {
      return Inexact.withError(floats, nearest, code.call(FmaError.ROUTINE, a, b, c, nearest));
    }
    Value exactProduct = floats.mul(floats.toDouble(a), floats.toDouble(b));
    return ofSum(nearest, exactProduct, floats.toDouble(c));
  }

  /**
   * Taking the sum from the larger term is exact, and so gives the true error. Starting from the
   * smaller one gives the same sign or zero, since rounding is monotonic.
   */
  private Inexact ofSum(Value nearest, Value a, Value b) {
    Value sum = floats.resize(nearest, a.type(), NEAREST_EVEN);
    Value restOfA = floats.sub(sum, b);
    Value restOfB = floats.sub(sum, a);
    return new Inexact(
        floats,
        nearest,
        () -> ir.or(floats.less(a, restOfA), floats.less(b, restOfB)),
        () -> ir.or(floats.less(restOfA, a), floats.less(restOfB, b)));
  }
}
