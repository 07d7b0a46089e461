package dev.ptxport.translator.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DominatorsTest {
  @Test
  void dominatorsAreWhatEveryPathPasses() {
    for (Graph sample : Graph.samples()) {
      Function function = sample.toFunction();
      assertAgrees(Dominators.of(function), Graph.of(function));
    }
  }

  @Test
  void postDominatorsAreThoseOfTheReversedGraph() {
    for (Graph sample : Graph.samples()) {
      int[][] edges =
          sample.reversed().successors().stream()
              .map(targets -> targets.stream().mapToInt(Integer::intValue).toArray())
              .toArray(int[][]::new);
      assertAgrees(Dominators.reversed(edges, 0), sample);
    }
  }

  private static void assertAgrees(Dominators dominators, Graph graph) {
    Set<Integer> reached = graph.reached(List.of(0), Graph.NOTHING);
    List<Integer> preorder = Arrays.stream(dominators.preorder()).boxed().toList();
    assertThat(preorder).as("%s", graph).containsExactlyInAnyOrderElementsOf(reached);
    for (int node : graph.nodes()) {
      if (!reached.contains(node)) {
        assertThat(dominators.immediate(node)).as("%s", graph).isEqualTo(Dominators.NONE);
        continue;
      }
      List<Integer> below = preorder.stream().filter(each -> graph.dominates(node, each)).toList();
      assertThat(preorder.stream().filter(each -> dominators.dominates(node, each)).toList())
          .as("under %d in %s", node, graph)
          .isEqualTo(below);
      assertThat(preorder).as("%s", graph).containsSequence(below);
      int nearest =
          preorder.stream()
              .filter(each -> each != node && graph.dominates(each, node))
              .reduce(Dominators.NONE, (_, later) -> later);
      assertThat(dominators.immediate(node)).as("above %d in %s", node, graph).isEqualTo(nearest);
    }
  }
}
