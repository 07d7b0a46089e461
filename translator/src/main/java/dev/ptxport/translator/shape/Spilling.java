package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Dominators;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Slot;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.support.Cancellation;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps in the frame each value that must survive a stop. Once a step can be entered at its stops,
 * those are exactly the values whose definition no longer dominates a use.
 */
final class Spilling {
  private final Dominators dominators;
  private final Map<Value, Slot> slots = new HashMap<>();
  private final Map<Value, Value> reloaded = new HashMap<>();

  private Spilling(Function step) {
    dominators = Dominators.of(step);
  }

  static void run(Function step) {
    step.orderBlocks();
    step.forEachInstruction(Value::resolveOperands);
    var spilling = new Spilling(step);
    step.forEachInstruction(spilling::findLostOperands);
    step.blocks().forEach(block -> spilling.rewrite(new Builder(step, block), block));
  }

  private void findLostOperands(Value user) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (isLost(user.operand(i), user.block()) && !isCheap(user.operand(i))) {
        slots.computeIfAbsent(
            user.operand(i),
            value -> {
              int size = Math.max(value.type().bytes(), 1);
              return new Slot("saved", size, size);
            });
      }
    }
  }

  private void rewrite(Builder ir, Block block) {
    Cancellation.check();
    for (Value instruction : block.takeInstructions()) {
      ir.at(instruction.position());
      for (int i = 0; i < instruction.operandCount(); i++) {
        if (isLost(instruction.operand(i), block)) {
          instruction.setOperand(i, recover(ir, instruction.operand(i)));
        }
      }
      block.append(instruction);
      Slot slot = slots.get(instruction);
      if (slot != null) {
        store(ir, slot.address(), instruction);
      }
    }
  }

  /** Uses an earlier recovery where that is certain to be of the same run of the definition. */
  private Value recover(Builder ir, Value lost) {
    Value known = reloaded.get(lost);
    if (known != null && (known.op().isLeaf() || known.block() == ir.block())) {
      return known;
    }
    Slot slot = slots.get(lost);
    Value recovered =
        slot == null
            ? ir.keep(lost.with(lost.operands().toArray(Value[]::new)))
            : load(ir, lost.type(), slot.address());
    reloaded.put(lost, recovered);
    return recovered;
  }

  private boolean isLost(Value operand, Block user) {
    return !operand.op().isLeaf() && !dominators.dominates(operand.block(), user);
  }

  /** Whether it is as cheap to compute again as to load. */
  private static boolean isCheap(Value value) {
    boolean simple =
        value.op() == Op.ADD
            || value.op() == Op.AND
            || value.op() == Op.SHL
            || value.op() == Op.ZERO_EXTEND
            || value.op() == Op.SIGN_EXTEND;
    return simple
        && value.operand(0).op().isLeaf()
        && value.operand(value.operandCount() - 1).op().isLeaf();
  }

  static void store(Builder ir, Address address, Value value) {
    ir.store(address, value.type() == Type.BOOL ? ir.oneIf(value, Type.I8) : value);
  }

  static Value load(Builder ir, Type type, Address address) {
    return type == Type.BOOL ? ir.ne(ir.load(Type.I8, address), 0) : ir.load(type, address);
  }
}
