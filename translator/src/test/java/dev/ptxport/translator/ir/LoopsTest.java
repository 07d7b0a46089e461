package dev.ptxport.translator.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LoopsTest {
  @Test
  void aLoopIsWhatReachesALatchWithoutPassingItsHeader() {
    for (Graph sample : Graph.samples()) {
      Function function = sample.toFunction();
      Graph graph = Graph.of(function);
      var loops = new Loops(function);
      Set<Integer> nested = new HashSet<>();
      for (Block header : function.blocks()) {
        int index = header.index();
        List<Integer> latches =
            graph.predecessors(index).stream()
                .filter(from -> graph.dominates(index, from))
                .toList();
        Set<Integer> body = graph.reversed().reached(latches, index);
        nested.addAll(body);
        body.add(index);
        assertThat(loops.isHeader(header)).as("%s", graph).isEqualTo(!latches.isEmpty());
        assertThat(loops.body(header))
            .as("%s", graph)
            .startsWith(header)
            .map(Block::index)
            .containsExactlyInAnyOrderElementsOf(body);
        assertThat(function.blocks())
            .as("%s", graph)
            .allMatch(block -> loops.contains(header, block) == body.contains(block.index()));
      }
      assertThat(function.blocks())
          .as("%s", graph)
          .allMatch(block -> loops.isNested(block) == nested.contains(block.index()));
    }
  }

  @Test
  void flowIsReducibleIfOnlyBackEdgesCloseCycles() {
    Set<Boolean> outcomes = new HashSet<>();
    for (Graph sample : Graph.samples()) {
      Function function = sample.toFunction();
      Graph graph = Graph.of(function);
      var forward =
          new Graph(graph.nodes().stream().map(node -> forwardEdges(graph, node)).toList());
      boolean reducible = graph.nodes().stream().noneMatch(node -> forward.leads(node, node));
      var loops = new Loops(function);
      assertThat(loops.isReducible()).as("%s", graph).isEqualTo(reducible);
      outcomes.add(reducible);
      if (reducible) {
        List<Integer> order = loops.inNestedOrder().stream().map(Block::index).toList();
        for (int from : graph.nodes()) {
          assertThat(forward.successors().get(from))
              .as("%s", graph)
              .allMatch(to -> order.indexOf(from) < order.indexOf(to));
        }
      }
    }
    assertThat(outcomes).hasSize(2);
  }

  private static List<Integer> forwardEdges(Graph graph, int from) {
    return graph.successors().get(from).stream().filter(to -> !graph.dominates(to, from)).toList();
  }
}
