package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Inlining;
import dev.ptxport.translator.passes.Pipeline;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The warp primitives as sub-group operations, for code that whole warps run together. */
final class NativeWarps {
  private static final int MOST_THREADS = 1024;

  /**
   * A word for each thread, through which a gather of one value goes. Intel's CPU runtime shuffles
   * lane by lane, which takes several times as long. Wider gathers would need too much shared
   * memory.
   */
  private final Storage exchange = new Storage("exchange", Storage.Space.SHARED);

  /** The gather that each fetch or ballot reads, and those gathers that are fetched from. */
  private final Map<Value, Value> gathers = new HashMap<>();

  private final Set<Value> exchanged = new HashSet<>();

  private NativeWarps(Function function) {
    exchange.define((long) MOST_THREADS * Integer.BYTES, Integer.BYTES, new byte[0], List.of());
    function.forEachInstruction(
        value -> {
          if (value.op() == Op.FETCH || value.op() == Op.BALLOT) {
            gathers.put(value, value.operand(0));
          }
          if (value.op() == Op.FETCH && value.operand(0).operandCount() == 2) {
            exchanged.add(value.operand(0));
          }
        });
  }

  static boolean isWarpOperation(Op op) {
    return op == Op.GATHER || op == Op.CONVERGE;
  }

  /**
   * Intel's compiler can hang on sub-group operations in a callee, so {@code inWarps} calls are
   * inlined.
   */
  static void rewrite(Function function, Predicate<Value> inWarps) {
    while (Inlining.run(function, inWarps)) {
      Pipeline.tidy(function);
    }
    var warps = new NativeWarps(function);
    Rewriter.rewrite(
        function,
        value -> isWarpOperation(value.op()) || warps.gathers.containsKey(value),
        (ir, value) -> value.replaceWith(warps.translate(ir, value)));
    Pipeline.tidy(function);
  }

  private Value translate(Builder ir, Value value) {
    Value gather = gathers.getOrDefault(value, value);
    return switch (value.op()) {
      case CONVERGE -> {
        barrier(ir);
        yield ballot(ir, Value.TRUE);
      }
      case GATHER -> gather(ir, gather);
      case BALLOT -> ir.and(ballot(ir, ir.ne(ir.and(gather.operand(1), 1), 0)), gather.operand(0));
      default ->
          exchanged.contains(gather)
              ? ir.load(
                  Type.I32,
                  wordOf(
                      ir,
                      ir.or(
                          ir.and(Environment.LINEAR_THREAD.value(), -Scratch.WARP_SIZE),
                          value.operand(1))))
              : ir.keep(
                  new Value(
                      Op.SUBGROUP_SHUFFLE,
                      Type.I32,
                      0,
                      null,
                      gather.operand(1 + (int) value.immediate()),
                      value.operand(1)));
    };
  }

  private Value gather(Builder ir, Value gather) {
    if (gather.immediate() != 0 || exchanged.contains(gather)) {
      barrier(ir);
    }
    if (exchanged.contains(gather)) {
      Value row =
          ir.add(
              ir.mul(Environment.THREAD_Z.value(), Environment.BLOCK_SIZE_Y.value()),
              Environment.THREAD_Y.value());
      ir.store(
          wordOf(
              ir,
              ir.add(ir.mul(row, Environment.BLOCK_SIZE_X.value()), Environment.THREAD_X.value())),
          gather.operand(1));
      barrier(ir);
    }
    return ir.and(ballot(ir, Value.TRUE), gather.operand(0));
  }

  private Address wordOf(Builder ir, Value thread) {
    return Address.shared(
        ir.resize(
            ir.add(ir.shl(thread, 2), ir.lowHalf(exchange.offset().value())), Type.I64, true));
  }

  private static void barrier(Builder ir) {
    ir.keep(new Value(Op.SUBGROUP_BARRIER, Type.VOID, 0, null));
  }

  private static Value ballot(Builder ir, Value vote) {
    return ir.keep(new Value(Op.SUBGROUP_BALLOT, Type.I32, 0, null, vote));
  }
}
