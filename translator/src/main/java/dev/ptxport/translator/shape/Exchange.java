package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;

/** A word of shared memory for each thread, through which the lanes of a warp pass one value. */
final class Exchange {
  private static final int LANE_BITS = Scratch.WARP_SIZE - 1;
  private static final int ROW_BYTES = Environment.MOST_THREADS * Integer.BYTES;

  /** At either end, for reading at a distance and then discarding what is no lane's. */
  private static final int MARGIN_BYTES = Scratch.WARP_SIZE * Integer.BYTES;

  private final Storage words;
  private final Variable row = new Variable(Type.I32);
  private final boolean alternates;

  /** One that {@code alternates} between two rows can be written while others still read. */
  Exchange(boolean alternates) {
    this.alternates = alternates;
    words = Storage.shared("exchange", (alternates ? 2 : 1) * ROW_BYTES + 2 * MARGIN_BYTES);
  }

  static Value firstOfWarp(Builder ir) {
    return ir.and(Environment.LINEAR_THREAD.value(), -Scratch.WARP_SIZE);
  }

  static Address within(Builder ir, Storage array, Value offset) {
    return Address.shared(
        ir.resize(ir.add(offset, ir.lowHalf(array.offset().value())), Type.I64, true));
  }

  void write(Builder ir, Value offered) {
    if (alternates) {
      ir.update(row, old -> ir.xor(old, ROW_BYTES));
    }
    ir.store(wordOf(ir, Environment.LINEAR_THREAD.value()), offered);
  }

  /** What {@code lane} wrote, where this thread wrote {@code own}. */
  Value read(Builder ir, Value own, Value lane) {
    return lane.op() == Op.SELECT
        ? ir.select(
            lane.operand(0),
            readAtDistance(ir, own, lane.operand(1)),
            readAtDistance(ir, own, lane.operand(2)))
        : readAtDistance(ir, own, lane);
  }

  /** One distance for all threads, where there is one, spares a CPU from gathering. */
  private Value readAtDistance(Builder ir, Value own, Value lane) {
    if (lane.is(Environment.LANE)) {
      return own;
    }
    Value thread = Environment.LINEAR_THREAD.value();
    if (lane.operandCount() == 2
        && lane.operand(0).is(Environment.LANE)
        && isWithinWarp(lane.operand(1))) {
      Value by = lane.operand(1);
      if (lane.op() == Op.ADD && by.isConstant()) {
        return neighbour(ir, by.signed());
      }
      if (lane.op() == Op.ADD || lane.op() == Op.SUB) {
        return word(ir, ir.apply(lane.op(), thread, by));
      }
      if (lane.op() == Op.XOR && by.isConstant() && Long.bitCount(by.immediate()) == 1) {
        return ir.select(
            ir.eq(ir.and(lane.operand(0), by), 0),
            neighbour(ir, by.signed()),
            neighbour(ir, -by.signed()));
      }
    }
    return word(ir, ir.or(firstOfWarp(ir), ir.and(lane, LANE_BITS)));
  }

  private static boolean isWithinWarp(Value distance) {
    return distance.isConstant()
        ? Math.abs(distance.signed()) <= LANE_BITS
        : distance.op() == Op.AND && distance.operand(1).isConstant(LANE_BITS);
  }

  private Value neighbour(Builder ir, long distance) {
    Address own = wordOf(ir, Environment.LINEAR_THREAD.value());
    return ir.load(Type.I32, ir.offset(own, distance * Integer.BYTES));
  }

  private Value word(Builder ir, Value thread) {
    return ir.load(Type.I32, wordOf(ir, thread));
  }

  private Address wordOf(Builder ir, Value thread) {
    return ir.offset(within(ir, words, ir.add(ir.shl(thread, 2), ir.get(row))), MARGIN_BYTES);
  }
}
