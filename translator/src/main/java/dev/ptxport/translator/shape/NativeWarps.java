package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Inlining;
import dev.ptxport.translator.passes.Pipeline;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** The warp primitives as sub-group operations, for code that whole warps run together. */
final class NativeWarps {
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
    Map<Value, Value> gathers = new HashMap<>();
    function.forEachInstruction(
        value -> {
          if (value.op() == Op.FETCH || value.op() == Op.BALLOT) {
            gathers.put(value, value.operand(0));
          }
        });
    Rewriter.rewrite(
        function,
        value -> isWarpOperation(value.op()) || gathers.containsKey(value),
        (ir, value) -> value.replaceWith(translate(ir, value, gathers.getOrDefault(value, value))));
    Pipeline.tidy(function);
  }

  private static Value translate(Builder ir, Value value, Value gather) {
    if (value.op() == Op.CONVERGE || (value.op() == Op.GATHER && value.immediate() != 0)) {
      ir.keep(new Value(Op.SUBGROUP_BARRIER, Type.VOID, 0, null));
    }
    return switch (value.op()) {
      case CONVERGE -> ballot(ir, Value.TRUE);
      case GATHER -> ir.and(ballot(ir, Value.TRUE), gather.operand(0));
      case BALLOT -> ir.and(ballot(ir, ir.ne(ir.and(gather.operand(1), 1), 0)), gather.operand(0));
      default ->
          ir.keep(
              new Value(
                  Op.SUBGROUP_SHUFFLE,
                  Type.I32,
                  0,
                  null,
                  gather.operand(1 + (int) value.immediate()),
                  value.operand(1)));
    };
  }

  private static Value ballot(Builder ir, Value vote) {
    return ir.keep(new Value(Op.SUBGROUP_BALLOT, Type.I32, 0, null, vote));
  }

  private NativeWarps() {}
}
