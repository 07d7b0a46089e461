package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Pipeline;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the warp primitives for code that all the live lanes of a warp run together.
 *
 * <p>A gather of one value goes through a word of shared memory for each thread. That is so even
 * with sub-groups, since Intel's CPU runtime shuffles lane by lane. Wider gathers would need too
 * much shared memory.
 */
abstract sealed class ConvergentWarps permits NativeWarps, LockstepWarps {
  private static final int LANE_BITS = Scratch.WARP_SIZE - 1;

  /** With room on either side, for reading at a distance and then discarding what is no lane's. */
  private final Storage words =
      sharedArray("exchange", (Environment.MOST_THREADS + 2 * Scratch.WARP_SIZE) * Integer.BYTES);

  /** The gather that each fetch or ballot reads. */
  private final Map<Value, Value> gathers = new HashMap<>();

  private final Set<Value> exchanged = new HashSet<>();
  private final Set<Value> counted = new HashSet<>();
  private final Map<Value, Value> ballots = new HashMap<>();

  /** Sets of lanes: those that are here, and those of them whose vote is odd. */
  record Poll(Value present, Value ayes) {}

  /** Waits for the warp's other lanes, and orders their accesses. */
  abstract void barrier(Builder ir);

  abstract Poll poll(Builder ir, Value vote);

  /** What {@code lane} offered, if it can be had without shared memory. */
  abstract @Nullable Value shuffle(Builder ir, Value offered, Value lane);

  static boolean isWarpOperation(Op op) {
    return op == Op.GATHER || op == Op.CONVERGE;
  }

  static Storage sharedArray(String name, int bytes) {
    var array = new Storage(name, Storage.Space.SHARED);
    array.define(bytes, Long.BYTES, new byte[0], List.of());
    return array;
  }

  static Address within(Builder ir, Storage array, Value offset) {
    return Address.shared(
        ir.resize(ir.add(offset, ir.lowHalf(array.offset().value())), Type.I64, true));
  }

  static Value firstOfWarp(Builder ir) {
    return ir.and(Environment.LINEAR_THREAD.value(), -Scratch.WARP_SIZE);
  }

  final void rewrite(Function function) {
    function.forEachInstruction(this::noteUses);
    Rewriter.rewrite(
        function,
        value -> isWarpOperation(value.op()) || gathers.containsKey(value),
        (ir, value) -> value.replaceWith(translate(ir, value)));
    Pipeline.tidy(function);
  }

  private void noteUses(Value user) {
    if (user.op() == Op.FETCH || user.op() == Op.BALLOT) {
      gathers.put(user, user.operand(0));
    }
    for (int i = 0; i < user.operandCount(); i++) {
      Value operand = user.operand(i);
      if (user.op() == Op.FETCH && i == 0) {
        if (operand.operandCount() == 2 && !isBroadcast(user.operand(1))) {
          exchanged.add(operand);
        }
      } else if (isWarpOperation(operand.op())) {
        counted.add(operand);
      }
    }
  }

  /** Whether a fetch from {@code lane} needs no shared memory. */
  abstract boolean isBroadcast(Value lane);

  private Value translate(Builder ir, Value value) {
    Value gather = gathers.getOrDefault(value, value);
    return switch (value.op()) {
      case CONVERGE -> {
        barrier(ir);
        yield counted.contains(value) ? poll(ir, Value.i32(0)).present() : Value.i32(0);
      }
      case GATHER -> gather(ir, gather);
      case BALLOT -> requireNonNull(ballots.get(gather));
      default -> fetch(ir, gather, value);
    };
  }

  private Value gather(Builder ir, Value gather) {
    if (gather.immediate() != 0 || exchanged.contains(gather)) {
      barrier(ir);
    }
    if (exchanged.contains(gather)) {
      ir.store(wordOf(ir, Environment.LINEAR_THREAD.value()), gather.operand(1));
      barrier(ir);
    }
    Value mask = gather.operand(0);
    if (!counted.contains(gather)) {
      return mask;
    }
    Poll poll = poll(ir, gather.operandCount() > 1 ? gather.operand(1) : Value.i32(0));
    ballots.put(gather, ir.and(poll.ayes(), mask));
    return ir.and(poll.present(), mask);
  }

  private Value fetch(Builder ir, Value gather, Value fetch) {
    Value offered = gather.operand(1 + (int) fetch.immediate());
    return exchanged.contains(gather)
        ? wordOfLane(ir, offered, fetch.operand(1), true)
        : requireNonNull(shuffle(ir, offered, fetch.operand(1)));
  }

  /** Reads at one distance from each thread's own word where it can, which needs no gathering. */
  private Value wordOfLane(Builder ir, Value offered, Value lane, boolean mayChoose) {
    if (lane.is(Environment.LANE)) {
      return offered;
    }
    if (lane.op() == Op.SELECT && mayChoose) {
      return ir.select(
          lane.operand(0),
          wordOfLane(ir, offered, lane.operand(1), false),
          wordOfLane(ir, offered, lane.operand(2), false));
    }
    Value thread = Environment.LINEAR_THREAD.value();
    if (lane.operandCount() == 2 && lane.operand(0).is(Environment.LANE)) {
      Value by = lane.operand(1);
      if ((lane.op() == Op.ADD || lane.op() == Op.SUB) && isWithinWarp(by)) {
        return word(ir, ir.apply(lane.op(), thread, by));
      }
      if (lane.op() == Op.XOR && isWithinWarp(by) && by.isConstant() && isOneBit(by)) {
        return ir.select(
            ir.eq(ir.and(lane.operand(0), by), 0),
            word(ir, ir.add(thread, by)),
            word(ir, ir.sub(thread, by)));
      }
    }
    return word(ir, ir.or(firstOfWarp(ir), ir.and(lane, LANE_BITS)));
  }

  private static boolean isWithinWarp(Value distance) {
    return distance.isConstant()
        ? Math.abs(distance.signed()) <= LANE_BITS
        : distance.op() == Op.AND && distance.operand(1).isConstant(LANE_BITS);
  }

  private static boolean isOneBit(Value constant) {
    return Long.bitCount(constant.immediate()) == 1;
  }

  private Value word(Builder ir, Value thread) {
    return ir.load(Type.I32, wordOf(ir, thread));
  }

  private Address wordOf(Builder ir, Value thread) {
    return ir.offset(within(ir, words, ir.shl(thread, 2)), Scratch.WARP_SIZE * Integer.BYTES);
  }
}
