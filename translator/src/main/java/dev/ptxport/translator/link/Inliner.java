package dev.ptxport.translator.link;

import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Inlining;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.support.Workers;
import java.util.HashSet;
import java.util.List;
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

  private record Choice(Function caller, Set<Value> calls) {}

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

  /**
   * Choosing is serial, as it spends the fuel. The functions of one level are then rewritten side
   * by side.
   */
  static void run(CallGraph graph, Workers workers) {
    var inliner = new Inliner(graph);
    for (List<Function> level : graph.levels()) {
      workers.forEach(
          level.stream().map(inliner::choose).filter(choice -> !choice.calls().isEmpty()).toList(),
          Inliner::inline);
    }
  }

  private Choice choose(Function caller) {
    Set<Value> calls = new HashSet<>();
    if (caller.summary().callees().stream().anyMatch(callee -> mayInline(caller, callee))) {
      caller.forEachInstruction(call -> {
        if (call.op() == Op.CALL && isWorthInlining(caller, call) && pay(call.callee())) {
          calls.add(call);
        }
      });
    }
    return new Choice(caller, calls);
  }

  private static void inline(Choice choice) {
    Inlining.run(choice.caller(), choice.calls()::contains);
    Pipeline.optimize(choice.caller());
  }

  private boolean pay(Function callee) {
    boolean affordable = callee.summary().size() <= fuel;
    fuel -= affordable ? callee.summary().size() : 0;
    return affordable;
  }

  private boolean isWorthInlining(Function caller, Value call) {
    return mayInline(caller, call.callee())
        && (synchronizing.contains(call.callee())
            || call.operands().stream().anyMatch(Inliner::isLocalAddress));
  }

  private boolean mayInline(Function caller, Function callee) {
    if (callee.is(Function.Trait.ROUTINE) || graph.isRecursive(callee)) {
      return false;
    }
    int size = callee.summary().size();
    return synchronizing.contains(callee)
        ? size <= LARGEST_SYNCHRONIZING
        : size <= LARGEST_GIVEN_A_LOCAL && !caller.summary().slots().isEmpty();
  }

  private static boolean isLocalAddress(Value value) {
    return value.op() == Op.ADD && value.operand(0).is(Environment.LOCAL_WINDOW);
  }
}
