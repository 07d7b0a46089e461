package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Dominators;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.ValueMap;
import dev.ptxport.translator.support.Alignment;
import dev.ptxport.translator.support.Cancellation;
import org.jspecify.annotations.Nullable;

/**
 * Gives a home in the frame to each value that must survive a stop. Once a step can be entered at
 * its stops, those are exactly the values whose definition no longer dominates a use.
 */
final class Spilling {
  private static final Value FRAME = Environment.FRAME.value();
  private static final long NOWHERE = -1;

  private static final class Home {
    /** From the frame's start, or {@link #NOWHERE} for a value that is computed again. */
    final long offset;

    final boolean needsStore;
    @Nullable Value lastRecovery;

    Home(long offset, boolean needsStore) {
      this.offset = offset;
      this.needsStore = needsStore;
    }
  }

  private final ValueMap<Home> homes = new ValueMap<>();
  private long end;

  /** Homes start {@code start} bytes into the frame. */
  Spilling(long start) {
    end = start;
  }

  /** Where the homes end. */
  long end() {
    return end;
  }

  /** Room for {@code count} values of {@code bytes} bytes each. */
  long reserve(int count, int bytes) {
    long start = Alignment.roundUp(end, bytes);
    end = start + (long) count * bytes;
    return start;
  }

  /** Where the bits of {@code value} can be found when the builder's block ends. */
  long homeOf(Builder ir, Value value) {
    Value bits = value.op() == Op.BITCAST ? value.operand(0).resolved() : value;
    Home home = homes.get(bits);
    if (home != null) {
      return home.offset;
    }
    long offset = reserve(1, bytesOf(bits.type()));
    if (bits.op().isLeaf()) {
      store(ir, FRAME, offset, bits);
    } else {
      homes.add(bits, new Home(offset, true));
    }
    return offset;
  }

  /** Loads a value that was put in reserved room, which stays its home. */
  Value adopt(Builder ir, Type type, long offset) {
    Value value = load(ir, type, FRAME, offset);
    homes.add(value, new Home(offset, false));
    return value;
  }

  /** Adds the stores and loads to a step that has been cut at its stops. */
  void rewrite(Function step) {
    step.orderBlocks();
    Dominators dominators = Dominators.of(step);
    step.forEachInstruction(user -> findLostOperands(user, dominators));
    var ir = new Builder(step, step.entry());
    for (Block block : step.blocks()) {
      ir.continueIn(block);
      rewrite(ir, block, dominators);
    }
  }

  private void findLostOperands(Value user, Dominators dominators) {
    user.resolveOperands();
    for (int i = 0; i < user.operandCount(); i++) {
      Value operand = user.operand(i);
      if (isLost(operand, user.block(), dominators) && !homes.containsKey(operand)) {
        homes.add(
            operand,
            isCheap(operand)
                ? new Home(NOWHERE, false)
                : new Home(reserve(1, bytesOf(operand.type())), true));
      }
    }
  }

  private void rewrite(Builder ir, Block block, Dominators dominators) {
    Cancellation.check();
    for (Value instruction : block.takeInstructions()) {
      ir.at(instruction.position());
      for (int i = 0; i < instruction.operandCount(); i++) {
        if (isLost(instruction.operand(i), block, dominators)) {
          instruction.setOperand(i, recover(ir, instruction.operand(i)));
        }
      }
      block.append(instruction);
      Home home = homes.get(instruction);
      if (home != null && home.needsStore) {
        store(ir, FRAME, home.offset, instruction);
      }
    }
  }

  /** Uses an earlier recovery where that is certain to be of the same run of the definition. */
  private Value recover(Builder ir, Value lost) {
    Home home = requireNonNull(homes.get(lost));
    if (home.lastRecovery == null || home.lastRecovery.block() != ir.block()) {
      home.lastRecovery =
          home.offset == NOWHERE
              ? ir.keep(lost.with(lost.operands().toArray(Value[]::new)))
              : load(ir, lost.type(), FRAME, home.offset);
    }
    return home.lastRecovery;
  }

  private static boolean isLost(Value operand, Block user, Dominators dominators) {
    return !operand.op().isLeaf()
        && operand.block() != user
        && !dominators.dominates(operand.block(), user);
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

  static int bytesOf(Type type) {
    return Math.max(type.bytes(), 1);
  }

  /** Stores in local memory at {@code start + offset}. */
  static void store(Builder ir, Value start, long offset, Value value) {
    Value bits = value.type() == Type.BOOL ? ir.oneIf(value, Type.I8) : value;
    ir.emit(
        new Value(Op.STORE, Type.VOID, offset, null, Environment.LOCAL_BASE.value(), start, bits));
  }

  static Value load(Builder ir, Type type, Value start, long offset) {
    return type == Type.BOOL
        ? ir.ne(load(ir, Type.I8, start, offset), 0)
        : ir.emit(new Value(Op.LOAD, type, offset, null, Environment.LOCAL_BASE.value(), start));
  }
}
