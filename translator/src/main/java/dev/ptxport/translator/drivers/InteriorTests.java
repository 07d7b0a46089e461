package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;

/**
 * Hides the test with which a stencil's threads skip both edges of a row. Intel's runtime would
 * shorten its loop over the work-items instead of masking them, and run what is left of a vector
 * one work-item at a time. That suits a test of one end, which usually leaves whole vectors.
 */
final class InteriorTests {
  private static final int DEEPEST = 8;

  static void hide(Function kernel) {
    Block entry = kernel.entry();
    if (entry.terminator().op() != Op.BRANCH
        || boundsOnX(entry.terminator().operand(0), DEEPEST) < 2) {
      return;
    }
    Value branch = entry.instructions().removeLast();
    var ir = new Builder(kernel, entry);
    branch.setOperand(0, ir.xor(branch.operand(0), ir.ne(Environment.OPAQUE_ZERO.value(), 0)));
    entry.append(branch);
    kernel.summarize();
  }

  private static int boundsOnX(Value test, int depth) {
    return switch (test.op()) {
      case AND, OR, XOR ->
          depth == 0
              ? 0
              : boundsOnX(test.operand(0), depth - 1) + boundsOnX(test.operand(1), depth - 1);
      case EQ, NE, SLT, SLE, ULT, ULE -> isX(test.operand(0)) || isX(test.operand(1)) ? 1 : 0;
      default -> 0;
    };
  }

  private static boolean isX(Value value) {
    return value.op() == Op.ADD && value.operand(1).is(Environment.THREAD_X);
  }

  private InteriorTests() {}
}
