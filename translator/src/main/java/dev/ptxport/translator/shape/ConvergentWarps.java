package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Pipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Rewrites the warp primitives for code that all the live lanes of a warp run together. */
abstract sealed class ConvergentWarps permits NativeWarps, LockstepWarps {
  /** Sets of lanes: those that are here, and those of them whose vote is odd. */
  record Poll(Value present, Value ayes) {}

  /** The gather that each fetch or ballot reads. */
  private final Map<Value, Value> gathers = new HashMap<>();

  private final Map<Value, List<Value>> fetches = new HashMap<>();
  private final Map<Value, Value> ballots = new HashMap<>();

  /** Waits for the warp's other lanes, and orders their accesses. */
  abstract void barrier(Builder ir);

  abstract Poll poll(Builder ir, Value vote);

  /** Makes a gather's values available to its {@code fetches}, of which there is at least one. */
  abstract void offer(Builder ir, Value gather, List<Value> fetches);

  abstract Value fetch(Builder ir, Value gather, Value offered, Value lane);

  static boolean isWarpOperation(Op op) {
    return op == Op.GATHER || op == Op.CONVERGE;
  }

  /** The warp operations of which more is used than the values that lanes offer. */
  static Set<Value> countedIn(Function function) {
    return function
        .instructions()
        .flatMap(user -> user.operands().stream().skip(user.op() == Op.FETCH ? 1 : 0))
        .filter(operand -> isWarpOperation(operand.op()))
        .collect(Collectors.toSet());
  }

  final void rewrite(Function function) {
    function.forEachInstruction(this::noteRead);
    Set<Value> counted = countedIn(function);
    Rewriter.rewrite(
        function,
        value -> isWarpOperation(value.op()) || gathers.containsKey(value),
        (ir, value) -> value.replaceWith(translate(ir, value, counted.contains(value))));
    Pipeline.tidy(function);
  }

  private void noteRead(Value read) {
    if (read.op() == Op.FETCH || read.op() == Op.BALLOT) {
      gathers.put(read, read.operand(0));
    }
    if (read.op() == Op.FETCH) {
      fetches.computeIfAbsent(read.operand(0), _ -> new ArrayList<>()).add(read);
    }
  }

  private Value translate(Builder ir, Value value, boolean counted) {
    Value gather = gathers.getOrDefault(value, value);
    return switch (value.op()) {
      case CONVERGE -> {
        barrier(ir);
        yield counted ? poll(ir, Value.i32(0)).present() : Value.i32(0);
      }
      case GATHER -> gather(ir, gather, counted);
      case BALLOT -> requireNonNull(ballots.get(gather));
      default -> fetch(ir, gather, gather.operand(1 + (int) value.immediate()), value.operand(1));
    };
  }

  private Value gather(Builder ir, Value gather, boolean counted) {
    if (gather.immediate() != 0) {
      barrier(ir);
    }
    List<Value> readers = fetches.get(gather);
    if (readers != null) {
      offer(ir, gather, readers);
    }
    Value mask = gather.operand(0);
    if (!counted) {
      return mask;
    }
    Poll poll = poll(ir, gather.operandCount() > 1 ? gather.operand(1) : Value.i32(0));
    ballots.put(gather, ir.and(poll.ayes(), mask));
    return ir.and(poll.present(), mask);
  }
}
