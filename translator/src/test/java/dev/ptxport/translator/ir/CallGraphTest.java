package dev.ptxport.translator.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CallGraphTest {
  private static final List<Integer> ROOTS = List.of(0, 1);

  @Test
  void calleesComeFirstExceptInACycle() {
    for (Graph graph : Graph.samples()) {
      List<Function> functions = functionsOf(graph);
      var calls = new CallGraph(ROOTS.stream().map(functions::get).toList());
      List<Integer> order = calls.bottomUp().stream().map(functions::indexOf).toList();
      assertThat(order).containsExactlyInAnyOrderElementsOf(graph.reached(ROOTS, Graph.NOTHING));
      for (int a : order) {
        assertThat(calls.isRecursive(functions.get(a)))
            .as("%s", graph)
            .isEqualTo(graph.leads(a, a));
        for (int b : order) {
          boolean cycle = graph.leads(a, b) && graph.leads(b, a);
          assertThat(calls.inOneCycle(functions.get(a), functions.get(b)))
              .as("%d and %d in %s", a, b, graph)
              .isEqualTo(cycle);
          if (graph.leads(a, b) && !cycle) {
            assertThat(order).as("%s", graph).containsSubsequence(b, a);
          }
        }
      }
    }
  }

  @Test
  void aLevelCallsOnlyEarlierOnesExceptInACycle() {
    for (Graph graph : Graph.samples()) {
      List<Function> functions = functionsOf(graph);
      var calls = new CallGraph(ROOTS.stream().map(functions::get).toList());
      List<Function> earlier = new ArrayList<>();
      for (List<Function> level : calls.levels()) {
        for (Function caller : level) {
          assertThat(caller.summary().callees())
              .as("%s", graph)
              .allMatch(callee -> earlier.contains(callee) || calls.inOneCycle(caller, callee));
        }
        earlier.addAll(level);
      }
      assertThat(earlier).containsExactlyInAnyOrderElementsOf(calls.bottomUp());
    }
  }

  @Test
  void aPropertyReachesEveryCaller() {
    for (Graph graph : Graph.samples()) {
      List<Function> functions = functionsOf(graph);
      Set<Integer> callers = graph.reversed().reached(List.of(functions.size() - 1), Graph.NOTHING);
      callers.retainAll(graph.reached(ROOTS, Graph.NOTHING));
      var calls = new CallGraph(ROOTS.stream().map(functions::get).toList());
      assertThat(calls.reaching(functions.getLast()::equals))
          .as("%s", graph)
          .map(functions::indexOf)
          .containsExactlyInAnyOrderElementsOf(callers);
    }
  }

  private static List<Function> functionsOf(Graph graph) {
    List<Function> functions =
        graph.nodes().stream()
            .map(node -> new Function("f" + node, new Signature(List.of(), List.of())))
            .toList();
    for (int node : graph.nodes()) {
      var ir = new Builder(functions.get(node));
      graph.successors().get(node).forEach(callee -> ir.call(functions.get(callee), List.of()));
      ir.ret(List.of());
      ir.function().summarize();
    }
    return functions;
  }
}
