package dev.ptxport.translator.link;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.support.Workers;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Replaces {@code EXIT} with returns, as a work-item can end only by returning from its kernel. A
 * function that may exit gets one more result, which tells its caller to exit too.
 */
final class Unwinding {
  static void run(CallGraph graph, Workers workers) {
    Set<Function> exiting = graph.reaching(function -> function.summary().has(Op.EXIT));
    List<Function> ordered = graph.bottomUp().stream().filter(exiting::contains).toList();
    for (Function function : ordered) {
      if (!function.is(Function.Trait.KERNEL)) {
        function.setResults(
            Stream.concat(function.results().stream(), Stream.of(Type.BOOL)).toList());
      }
    }
    workers.forEach(
        ordered,
        function -> {
          Rewriter.rewrite(
              function,
              value ->
                  value.op() == Op.EXIT
                      || value.op() == Op.RETURN
                      || (value.op() == Op.CALL && exiting.contains(value.callee())),
              Unwinding::rewrite);
          Pipeline.tidy(function);
        });
  }

  private static void rewrite(Builder ir, Value value) {
    switch (value.op()) {
      case EXIT -> exit(ir);
      case RETURN ->
          ir.ret(
              ir.function().is(Function.Trait.KERNEL)
                  ? List.of()
                  : Stream.concat(value.operands().stream(), Stream.of(Value.FALSE)).toList());
      default -> {
        Value exited =
            ir.keep(
                new Value(
                    Op.RESULT,
                    Type.BOOL,
                    value.callee().results().size() - 1,
                    null,
                    ir.keep(value)));
        Block leave = ir.function().newBlock();
        Block stay = ir.function().newBlock();
        ir.branch(exited, leave, stay);
        ir.continueIn(leave);
        exit(ir);
        ir.continueIn(stay);
      }
    }
  }

  /** The other results mean nothing then, so they can be all ones like the flag. */
  private static void exit(Builder ir) {
    ir.ret(ir.function().results().stream().map(type -> Value.constant(type, -1)).toList());
  }

  private Unwinding() {}
}
