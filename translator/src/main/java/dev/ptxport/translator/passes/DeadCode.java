package dev.ptxport.translator.passes;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the instructions that no effect depends on, cycles of phis included, and sums up what is
 * left.
 */
public final class DeadCode {
  private static final int LIVE = -1;

  public static void run(Function function) {
    List<Value> pending = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Value instruction : block.instructions()) {
        instruction.mark = instruction.op().hasEffect() ? LIVE : 0;
        if (instruction.mark == LIVE) {
          pending.add(instruction);
        }
      }
    }
    while (!pending.isEmpty()) {
      Value user = pending.removeLast();
      for (int i = 0; i < user.operandCount(); i++) {
        Value operand = user.operand(i);
        if (operand.mark != LIVE && !operand.op().isLeaf()) {
          operand.mark = LIVE;
          pending.add(operand);
        }
      }
    }
    for (Block block : function.blocks()) {
      block.instructions().removeIf(instruction -> instruction.mark != LIVE);
    }
    function.summarize();
  }

  private DeadCode() {}
}
