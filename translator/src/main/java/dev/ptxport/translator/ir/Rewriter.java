package dev.ptxport.translator.ir;

import dev.ptxport.translator.support.Cancellation;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Replaces chosen instructions with new code, which may have control flow of its own. */
public final class Rewriter {
  /**
   * Calls {@code replacement} in place of each instruction that {@code chosen} accepts. It may keep
   * the instruction, and must end the block if that is a terminator. Afterwards the function has
   * variables instead of phis, and replaced values still to resolve, until it is put into SSA form.
   */
  public static void rewrite(
      Function function, Predicate<Value> chosen, BiConsumer<Builder, Value> replacement) {
    phisToVariables(function);
    for (Block block : List.copyOf(function.blocks())) {
      Cancellation.check();
      if (!hasAny(block, chosen)) {
        continue;
      }
      var ir = new Builder(function, block);
      Block[] successors = block.successors();
      for (Value instruction : block.takeInstructions()) {
        if (chosen.test(instruction)) {
          instruction.resolveOperands();
          ir.at(instruction.position());
          ir.block().setSuccessors(successors);
          replacement.accept(ir, instruction);
        } else if (instruction.op().isTerminator()) {
          ir.terminate(instruction, successors);
        } else {
          ir.block().append(instruction);
        }
      }
    }
  }

  /**
   * Puts the code that {@code prologue} builds, which has no control flow, before a block's own.
   */
  public static void prepend(Function function, Block block, Consumer<Builder> prologue) {
    List<Value> body = block.takeInstructions();
    prologue.accept(new Builder(function, block));
    block.instructions().addAll(body);
  }

  /** Gives each phi a variable, which its block reads first and each predecessor writes last. */
  public static void phisToVariables(Function function) {
    for (Block block : function.blocks()) {
      List<Value> instructions = block.instructions();
      for (int i = 0; i < instructions.size() && instructions.get(i).op() == Op.PHI; i++) {
        Value phi = instructions.get(i);
        var variable = new Variable(phi.type());
        for (int edge = 0; edge < phi.operandCount(); edge++) {
          Block predecessor = block.predecessors().get(edge);
          predecessor.insert(
              predecessor.instructions().size() - 1,
              new Value(Op.SET, Type.VOID, 0, variable, phi.operand(edge)));
        }
        phi.becomeReadOf(variable);
      }
    }
  }

  private static boolean hasAny(Block block, Predicate<Value> chosen) {
    for (Value instruction : block.instructions()) {
      if (chosen.test(instruction)) {
        return true;
      }
    }
    return false;
  }

  private Rewriter() {}
}
