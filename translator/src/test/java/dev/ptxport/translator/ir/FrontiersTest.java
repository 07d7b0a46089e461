package dev.ptxport.translator.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.support.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FrontiersTest {
  @Test
  void aFrontierIsWhereDominanceEnds() {
    for (Graph sample : Graph.samples()) {
      Function function = sample.toFunction();
      Graph graph = Graph.of(function);
      var frontiers = new Frontiers(function, Dominators.of(function));
      for (int root : graph.nodes()) {
        for (int block :
            graph.nodes().stream().filter(each -> graph.dominates(root, each)).toList()) {
          assertThat(find(frontiers, block, root))
              .as("of %d under %d in %s", block, root, graph)
              .containsExactlyInAnyOrderElementsOf(frontier(graph, block, root));
          frontiers.reset();
        }
      }
    }
  }

  @Test
  void searchesWithoutAResetTogetherMissNothing() {
    for (Graph sample : Graph.samples()) {
      Function function = sample.toFunction();
      Graph graph = Graph.of(function);
      var frontiers = new Frontiers(function, Dominators.of(function));
      List<Integer> found = new ArrayList<>();
      for (int block : graph.nodes().reversed()) {
        found.addAll(find(frontiers, block, 0));
        assertThat(frontier(graph, block, 0))
            .as("of %d in %s", block, graph)
            .allMatch(found::contains);
      }
    }
  }

  private static List<Integer> find(Frontiers frontiers, int block, int root) {
    var found = new IntList();
    frontiers.find(block, root, found);
    return IntStream.range(0, found.size()).mapToObj(found::get).toList();
  }

  private static List<Integer> frontier(Graph graph, int block, int root) {
    return graph.nodes().stream()
        .filter(join -> join != root && graph.dominates(root, join))
        .filter(join -> join == block || !graph.dominates(block, join))
        .filter(join ->
            graph.predecessors(join).stream().anyMatch(from -> graph.dominates(block, from)))
        .toList();
  }
}
