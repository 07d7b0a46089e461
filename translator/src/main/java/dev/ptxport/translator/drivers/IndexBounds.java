package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;

/** What the limits on a launch say about the size of a 32-bit index. */
final class IndexBounds {
  static final long UNBOUNDED = 1L << 31;

  private static final int DEEPEST = 5;

  /** Whether the value is the same whether it is taken as signed or as unsigned. */
  static boolean isSmall(Value value) {
    return boundOf(value, DEEPEST) < UNBOUNDED;
  }

  /**
   * Whether adding a thread's index cannot carry out of 32 bits. A grid is at most 2^32 threads
   * wide.
   */
  static boolean leavesRoomForBlock(Value start) {
    if (start.op() != Op.MUL && start.op() != Op.SHL) {
      return false;
    }
    Value a = start.operand(0);
    Value b = start.operand(1);
    if (b.isConstant()) {
      return (start.op() == Op.SHL ? b.immediate() : Long.numberOfTrailingZeros(b.immediate()))
          >= Integer.numberOfTrailingZeros(Environment.MOST_THREADS);
    }
    return start.op() == Op.MUL
        && ((a.is(Environment.BLOCK_X) && b.is(Environment.BLOCK_SIZE_X))
            || (b.is(Environment.BLOCK_X) && a.is(Environment.BLOCK_SIZE_X)));
  }

  /** What a multiplication or shift multiplies by, if that is a small constant. */
  static long factorOf(Value product) {
    Value by = product.operand(1);
    boolean small =
        by.isConstant()
            && (product.op() == Op.SHL
                ? by.immediate() >= 0 && by.immediate() < 16
                : by.signed() > -(1 << 16) && by.signed() < 1 << 16);
    return !small ? UNBOUNDED : product.op() == Op.SHL ? 1L << by.immediate() : by.signed();
  }

  /** The most that a value which is never negative can be. */
  private static long boundOf(Value value, int depth) {
    if (value.attachment() instanceof Environment part) {
      return Environment.THREAD.contains(part) || Environment.BLOCK_SIZE.contains(part)
          ? Environment.MOST_THREADS
          : UNBOUNDED;
    }
    if (value.isConstant() || depth == 0) {
      return value.isConstant() ? Math.min(value.immediate(), UNBOUNDED) : UNBOUNDED;
    }
    long bound =
        switch (value.op()) {
          case ADD -> boundOf(value.operand(0), depth - 1) + boundOf(value.operand(1), depth - 1);
          case MUL -> boundOf(value.operand(0), depth - 1) * boundOf(value.operand(1), depth - 1);
          case SHL -> boundOf(value.operand(0), depth - 1) * factorOf(value);
          case AND -> boundOf(value.operand(1), 0);
          default -> UNBOUNDED;
        };
    return Math.min(bound, UNBOUNDED);
  }

  private IndexBounds() {}
}
