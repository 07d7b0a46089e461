package dev.ptxport.translator.passes;

import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the instructions that no effect depends on, cycles of phis included, and sums up what is
 * left.
 */
public final class DeadCode {
  // No other pass leaves these marks, so none need be cleared first.
  private static final int LIVE = Integer.MIN_VALUE;
  private static final int UNUSED_SO_FAR = LIVE + 1;

  public static void run(Function function) {
    List<Value> revived = new ArrayList<>();
    // Backwards, each value comes after its users, but for the phis at the head of a loop.
    for (int at = function.blocks().size() - 1; at >= 0; at--) {
      List<Value> instructions = function.blocks().get(at).instructions();
      for (int i = instructions.size() - 1; i >= 0; i--) {
        Value instruction = instructions.get(i);
        if (instruction.mark == LIVE || hasEffect(instruction)) {
          markOperands(instruction, revived);
        } else {
          instruction.mark = UNUSED_SO_FAR;
        }
      }
    }
    while (!revived.isEmpty()) {
      markOperands(revived.removeLast(), revived);
    }
    function.retainAndSummarize(DeadCode::takeMark);
  }

  private static boolean hasEffect(Value instruction) {
    return instruction.op() == Op.CALL
        ? !instruction.callee().is(Function.Trait.PURE)
        : instruction.op().hasEffect();
  }

  private static void markOperands(Value user, List<Value> revived) {
    user.mark = LIVE;
    for (int i = 0; i < user.operandCount(); i++) {
      Value operand = user.operand(i);
      if (operand.mark == UNUSED_SO_FAR) {
        revived.add(operand);
      }
      if (!operand.op().isLeaf()) {
        operand.mark = LIVE;
      }
    }
  }

  /** Tells whether it is live, and leaves nothing to mislead the next run. */
  private static boolean takeMark(Value instruction) {
    boolean live = instruction.mark == LIVE;
    instruction.mark = 0;
    return live;
  }

  private DeadCode() {}
}
