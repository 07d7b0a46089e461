package dev.ptxport.translator.link;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Copier;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.Pipeline;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Inlines only where that helps the translation itself, since drivers inline for speed: to bring
 * synchronisation into view of its kernel, and to free a caller's local variables from memory.
 */
final class Inliner {
  private static final int LARGEST_SYNCHRONIZING = 4000;
  private static final int LARGEST_GIVEN_A_LOCAL = 40;

  /** With the module's own size, this bounds the growth of the whole module, in instructions. */
  private static final int SPARE_FUEL = 50_000;

  private final CallGraph graph;
  private final Set<Function> synchronizing;
  private long fuel;

  private Inliner(CallGraph graph) {
    this.graph = graph;
    synchronizing = graph.reaching(function -> function.summary().has(Op::synchronizes));
    fuel =
        SPARE_FUEL
            + graph.bottomUp().stream().mapToLong(function -> function.summary().size()).sum();
  }

  static void run(CallGraph graph) {
    var inliner = new Inliner(graph);
    graph.bottomUp().forEach(inliner::inlineInto);
  }

  private void inlineInto(Function caller) {
    if (caller.summary().callees().isEmpty()) {
      return;
    }
    Map<Value, List<Variable>> results = new IdentityHashMap<>();
    caller.forEachInstruction(
        call -> {
          if (call.op() == Op.CALL && isWorthInlining(caller, call)) {
            fuel -= call.callee().summary().size();
            results.put(call, call.callee().results().stream().map(Variable::new).toList());
          }
        });
    if (results.isEmpty()) {
      return;
    }
    Rewriter.rewrite(
        caller,
        value -> results.containsKey(value.op() == Op.RESULT ? value.operand(0) : value),
        (ir, value) -> {
          if (value.op() == Op.RESULT) {
            value.replaceWith(
                ir.get(requireNonNull(results.get(value.operand(0))).get((int) value.immediate())));
          } else {
            inline(ir, value, requireNonNull(results.get(value)));
          }
        });
    Pipeline.optimize(caller);
  }

  private boolean isWorthInlining(Function caller, Value call) {
    Function callee = call.callee();
    int size = callee.summary().size();
    if (graph.isRecursive(callee) || callee.is(Function.Trait.ROUTINE) || size > fuel) {
      return false;
    }
    if (synchronizing.contains(callee)) {
      return size <= LARGEST_SYNCHRONIZING;
    }
    return size <= LARGEST_GIVEN_A_LOCAL
        && !caller.summary().slots().isEmpty()
        && call.operands().stream().anyMatch(Inliner::isLocalAddress);
  }

  private static boolean isLocalAddress(Value value) {
    return value.op() == Op.ADD && value.operand(0).is(Environment.LOCAL_WINDOW);
  }

  private static void inline(Builder ir, Value call, List<Variable> results) {
    Block after = ir.function().newBlock();
    Copier.copyBody(
        call.callee(),
        call.operands(),
        ir,
        returned -> {
          for (int i = 0; i < results.size(); i++) {
            ir.set(results.get(i), returned.get(i));
          }
          ir.jump(after);
        });
    ir.continueIn(after);
  }
}
