package dev.ptxport.translator.numeric;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Value;
import java.util.function.Supplier;

/**
 * A real number, known by its nearest float and by the side of it that it lies on. That settles
 * every other way to round it. An overflow lies on the finite side of its infinity.
 *
 * @param below whether the number is less than {@code nearest}
 * @param above whether it is greater
 */
record Inexact(Floats floats, Value nearest, Supplier<Value> below, Supplier<Value> above) {
  /** {@code error} has the sign of the number less {@code nearest}; NaN stands for zero. */
  static Inexact withError(Floats floats, Value nearest, Value error) {
    return new Inexact(floats, nearest, () -> floats.less(error, 0), () -> floats.less(0, error));
  }

  /**
   * The error has the sign of {@code x * y + z}. That may underflow, but even then a fused
   * multiply-add gives the sign, while an exact zero is positive.
   */
  static Inexact withResidual(Floats floats, Value nearest, Value x, Value y, Value z) {
    Builder ir = floats.ir();
    return new Inexact(
        floats,
        nearest,
        () -> isMinus(ir, ir.fma(x, y, z)),
        () -> isMinus(ir, ir.fma(floats.neg(x), y, floats.neg(z))));
  }

  Value round(Rounding rounding) {
    Builder ir = floats.ir();
    Value bits = ir.bits(nearest);
    Value rounded =
        switch (rounding) {
          case NEAREST_EVEN -> bits;
          case UP -> ir.select(above.get(), ir.add(bits, upward(bits)), bits);
          case DOWN -> ir.select(below.get(), ir.sub(bits, upward(bits)), bits);
          case TOWARD_ZERO -> truncated(bits, below.get(), above.get());
        };
    return ir.bitcast(rounded, nearest.type());
  }

  /** Rounds to the odd neighbour, after which rounding to two bits fewer is as if done at once. */
  Value toOdd() {
    Builder ir = floats.ir();
    Value bits = ir.bits(nearest);
    Value isBelow = below.get();
    Value isAbove = above.get();
    Value sticky = ir.oneIf(ir.or(isBelow, isAbove), bits.type());
    return ir.bitcast(ir.or(truncated(bits, isBelow, isAbove), sticky), nearest.type());
  }

  private Value truncated(Value bits, Value isBelow, Value isAbove) {
    Builder ir = floats.ir();
    return ir.select(ir.select(ir.slt(bits, 0), isAbove, isBelow), ir.add(bits, -1), bits);
  }

  /** What the bits of the next greater float differ by. */
  private Value upward(Value bits) {
    return floats.ir().or(floats.ir().ashr(bits, bits.type().bits() - 1L), 1);
  }

  /** Whether {@code a} lies from minus infinity to minus zero. */
  private static Value isMinus(Builder ir, Value a) {
    return ir.compare(Op.SLE, ir.bits(a), ir.bits(Floats.like(a, Double.NEGATIVE_INFINITY)));
  }
}
