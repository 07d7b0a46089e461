package dev.ptxport.translator.link;

import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Inlining;
import dev.ptxport.translator.passes.Pipeline;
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
    if (!caller.summary().callees().isEmpty()
        && Inlining.run(caller, call -> isWorthInlining(caller, call) && pay(call.callee()))) {
      Pipeline.optimize(caller);
    }
  }

  private boolean pay(Function callee) {
    boolean affordable = callee.summary().size() <= fuel;
    fuel -= affordable ? callee.summary().size() : 0;
    return affordable;
  }

  private boolean isWorthInlining(Function caller, Value call) {
    Function callee = call.callee();
    int size = callee.summary().size();
    if (graph.isRecursive(callee) || callee.is(Function.Trait.ROUTINE)) {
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
}
