package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.ir.Arithmetic.like;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;

/** Operations on the bits of an integer that are defined for every amount and length. */
final class Bits {
  /** An amount of the width or more shifts everything out. */
  static Value shiftLeft(Builder ir, Value a, Value amount) {
    int width = a.type().bits();
    return ir.select(ir.ult(amount, width), ir.shl(a, ir.and(amount, width - 1)), like(a, 0));
  }

  /** An amount of the width or more leaves only the fill. */
  static Value shiftRight(Builder ir, Value a, Value amount, boolean signed) {
    int width = a.type().bits();
    return signed
        ? ir.ashr(a, ir.min(amount, like(amount, width - 1), false))
        : ir.select(ir.ult(amount, width), ir.lshr(a, ir.and(amount, width - 1)), like(a, 0));
  }

  /** The lowest {@code length} bits set, or all. */
  static Value lowMask(Builder ir, Type type, Value length) {
    return ir.not(shiftLeft(ir, Value.constant(type, -1), length));
  }

  /** The lowest {@code length} bits of {@code a}, extended to its width again. */
  static Value extend(Builder ir, Value a, Value length, boolean signed) {
    if (!signed) {
      return ir.and(a, lowMask(ir, a.type(), length));
    }
    int width = a.type().bits();
    Value spare = ir.sub(width, ir.min(length, like(length, width), false));
    return shiftRight(ir, shiftLeft(ir, a, spare), spare, true);
  }

  /** Part {@code index} of {@code a}, of {@code length} bits each, extended to its width again. */
  static Value part(Builder ir, Value a, int index, int length, boolean signed) {
    int spare = a.type().bits() - length;
    int position = index * length;
    return signed
        ? ir.ashr(ir.shl(a, spare - position), spare)
        : ir.and(ir.lshr(a, position), -1L >>> (Long.SIZE - length));
  }

  /** The bits of {@code ifSet} where {@code mask} has ones, and elsewhere of {@code ifClear}. */
  static Value blend(Builder ir, Value mask, Value ifSet, Value ifClear) {
    return ir.or(ir.and(ifSet, mask), ir.and(ifClear, ir.not(mask)));
  }

  /** Swaps halves, quarters and so on, which drivers recognise as one operation. */
  static Value reverse(Builder ir, Value a) {
    Value reversed = a;
    long mask = a.type().mask();
    for (int distance = a.type().bits() / 2; distance > 0; distance /= 2) {
      mask ^= mask << distance;
      reversed =
          ir.or(
              ir.and(ir.lshr(reversed, distance), mask), ir.shl(ir.and(reversed, mask), distance));
    }
    return reversed;
  }

  /**
   * Limits a signed {@code a} to the range of an integer of {@code length} bits, fewer than its.
   */
  static Value saturate(Builder ir, Value a, int length, boolean signed) {
    long highest = (1L << (signed ? length - 1 : length)) - 1;
    return ir.min(ir.max(a, like(a, signed ? ~highest : 0), true), like(a, highest), true);
  }

  static Value abs(Builder ir, Value a) {
    return ir.max(a, ir.sub(0, a), true);
  }

  private Bits() {}
}
