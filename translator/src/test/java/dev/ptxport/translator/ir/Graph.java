package dev.ptxport.translator.ir;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small directed graph, on which questions are answered by plain search. */
record Graph(List<List<Integer>> successors) {
  static final int NOTHING = -1;

  /** The same few hundred each time. No edge leads to node 0. */
  static List<Graph> samples() {
    var random = new Random(1);
    return Stream.generate(() -> random(random)).limit(400).toList();
  }

  private static Graph random(Random random) {
    int size = random.nextInt(2, 16);
    return new Graph(
        Stream.generate(() -> random.ints(random.nextInt(4), 1, size).boxed().toList())
            .limit(size)
            .toList());
  }

  static Graph of(Function function) {
    return new Graph(
        function.blocks().stream()
            .map(block -> Arrays.stream(block.successors()).map(Block::index).toList())
            .toList());
  }

  /** A function with a block for each node that node 0 reaches, numbered anew. */
  Function toFunction() {
    var function = new Function("graph", new Signature(List.of(), List.of()));
    List<Block> blocks = successors.stream().map(_ -> function.newBlock()).toList();
    for (int node : nodes()) {
      blocks
          .get(node)
          .setSuccessors(successors.get(node).stream().map(blocks::get).toArray(Block[]::new));
    }
    function.orderBlocks();
    return function;
  }

  List<Integer> nodes() {
    return IntStream.range(0, successors.size()).boxed().toList();
  }

  Graph reversed() {
    return new Graph(nodes().stream().map(this::predecessors).toList());
  }

  List<Integer> predecessors(int node) {
    return nodes().stream().filter(from -> successors.get(from).contains(node)).toList();
  }

  /** The starts and what they lead to, on paths that never touch {@code avoided}. */
  Set<Integer> reached(List<Integer> starts, int avoided) {
    Set<Integer> seen = new HashSet<>();
    for (Deque<Integer> pending = new ArrayDeque<>(starts); !pending.isEmpty(); ) {
      int node = pending.removeLast();
      if (node != avoided && seen.add(node)) {
        pending.addAll(successors.get(node));
      }
    }
    return seen;
  }

  /** Whether a path of one edge or more joins the two. */
  boolean leads(int from, int to) {
    return reached(successors.get(from), NOTHING).contains(to);
  }

  boolean dominates(int above, int below) {
    return !reached(List.of(0), above).contains(below);
  }
}
