package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.HashSet;
import java.util.Set;

/**
 * Pins each loaded value that is used past a barrier. PoCL 7.1 would rather compute such a value
 * again than save it, and repeats the load too, after other work-items have changed the memory. It
 * also puts barriers of its own in loops, so any use in another block counts. A value that has been
 * through a volatile variable is beyond that.
 */
final class BarrierCrossings {
  private static final int CLEAN = -1;

  static void pin(Function kernel) {
    // A loaded value's mark numbers the stretch between barriers or block ends that it is defined
    // in.
    Set<Value> crossing = new HashSet<>();
    int stretch = 0;
    for (Block block : kernel.blocks()) {
      for (Value instruction : block.instructions()) {
        stretch +=
            instruction.op() == Op.BARRIER || instruction == block.instructions().getFirst()
                ? 1
                : 0;
        boolean loaded = isLoad(instruction) || instruction.op() == Op.RESULT;
        for (int i = 0; i < instruction.operandCount() && instruction.op() != Op.PHI; i++) {
          Value operand = instruction.operand(i);
          if (!operand.op().isLeaf() && operand.mark != CLEAN) {
            loaded |= operand.mark == stretch && instruction.op().isPure();
            if (operand.mark != stretch) {
              crossing.add(operand);
            }
          }
        }
        instruction.mark = loaded ? stretch : CLEAN;
      }
    }
    kernel.forEachInstruction(
        phi -> {
          if (phi.op() == Op.PHI) {
            phi.operands().stream()
                .filter(operand -> !operand.op().isLeaf() && operand.mark != CLEAN)
                .forEach(crossing::add);
          }
        });
    if (!crossing.isEmpty()) {
      rewrite(kernel, crossing);
    }
  }

  /** A kernel's parameters never change. */
  private static boolean isLoad(Value value) {
    return value.op() == Op.LOAD && value.operand(0).op() != Op.PARAMETER;
  }

  private static void rewrite(Function kernel, Set<Value> crossing) {
    var ir = new Builder(kernel, kernel.entry());
    var cell =
        new Address(
            new Value(Op.PRIVATE_ARRAY, Type.PRIVATE_POINTER, Long.BYTES, Long.BYTES),
            Value.i64(0));
    kernel.entry().insert(0, cell.base());

    for (Block block : kernel.blocks()) {
      ir.continueIn(block);
      for (Value instruction : block.takeInstructions()) {
        if (crossing.contains(instruction)) {
          Value copy = ir.keep(instruction.with(instruction.operands().toArray(Value[]::new)));
          instruction.replaceWith(throughCell(ir, cell, copy));
        } else {
          block.append(instruction);
        }
      }
    }

    kernel.forEachInstruction(Value::resolveOperands);
    kernel.summarize();
  }

  private static Value throughCell(Builder ir, Address cell, Value value) {
    if (value.type() == Type.BOOL) {
      return ir.ne(throughCell(ir, cell, ir.oneIf(value, Type.I8)), 0);
    }

    ir.access(Op.VOLATILE_STORE, Type.VOID, null, cell, value);
    return ir.access(Op.VOLATILE_LOAD, value.type(), null, cell);
  }

  private BarrierCrossings() {}
}
