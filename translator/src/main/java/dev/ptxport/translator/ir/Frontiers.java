package dev.ptxport.translator.ir;

import dev.ptxport.translator.support.IntList;

/**
 * Finds dominance frontiers on demand, as listing them can take quadratic space: in a deep nest of
 * loops, or in a ladder of jumps to clean-up code.
 *
 * <p>The edges that lead to joins stand in the dominator tree's preorder, so those from the blocks
 * under one block are a range. An edge's <em>threshold</em> is the place in that order of the
 * previous edge to its join, or else of the join's dominator. The edges of the range whose
 * threshold comes before the block lead to its frontier, one to each member. A binary tree over the
 * edges finds them.
 */
public final class Frontiers {
  private static final int HIDDEN = Integer.MAX_VALUE;

  private final Dominators dominators;
  private final int[] firstEdgeAt;
  private final IntList joins = new IntList();
  private final IntList thresholds = new IntList();
  private final IntList hidden = new IntList();
  private final int leaves;

  // For the edges under each node of the tree. The root is node 1.
  private final int[] leastThreshold;
  private final int[] latestDominator;

  public Frontiers(Function function, Dominators dominators) {
    this.dominators = dominators;
    firstEdgeAt = new int[dominators.preorder().length + 1];
    listEdges(function);
    leaves = Integer.highestOneBit(2 * joins.size() + 1);
    leastThreshold = new int[2 * leaves];
    latestDominator = new int[2 * leaves];
    for (int edge = 0; edge < joins.size(); edge++) {
      leastThreshold[leaves + edge] = thresholds.get(edge);
      latestDominator[leaves + edge] = placeOfDominator(joins.get(edge));
    }
    for (int node = leaves - 1; node > 0; node--) {
      leastThreshold[node] = Math.min(leastThreshold[2 * node], leastThreshold[2 * node + 1]);
      latestDominator[node] = Math.max(latestDominator[2 * node], latestDominator[2 * node + 1]);
    }
  }

  private void listEdges(Function function) {
    int[] previous = new int[function.blocks().size()];
    for (int block : dominators.preorder()) {
      for (Block successor : function.blocks().get(block).successors()) {
        int join = successor.index;
        if (dominators.immediate(join) != block) {
          joins.add(join);
          thresholds.add(Math.max(previous[join], placeOfDominator(join)));
          previous[join] = dominators.place(block);
        }
      }
      firstEdgeAt[dominators.place(block) + 1] = joins.size();
    }
  }

  /**
   * Adds to {@code found} the members of the frontier of {@code block} that lie strictly under
   * {@code root}, which dominates it. Until {@link #reset}, it may leave out those that it has
   * found before.
   */
  public void find(int block, int root, IntList found) {
    int place = dominators.place(block);
    var query =
        new Query(
            firstEdgeAt[place],
            firstEdgeAt[place + dominators.subtreeSize(block)],
            place,
            dominators.place(root));
    search(query, 1, 0, leaves, found);
  }

  private record Query(int fromEdge, int toEdge, int place, int rootPlace) {}

  private void search(Query query, int node, int from, int to, IntList found) {
    if (Math.max(from, query.fromEdge()) >= Math.min(to, query.toEdge())
        || leastThreshold[node] >= query.place()
        || latestDominator[node] < query.rootPlace()) {
      return;
    }
    if (node >= leaves) {
      found.add(joins.get(from));
      hidden.add(from);
      leastThreshold[node] = HIDDEN;
      return;
    }
    int middle = (from + to) >>> 1;
    search(query, 2 * node, from, middle, found);
    search(query, 2 * node + 1, middle, to, found);
    leastThreshold[node] = Math.min(leastThreshold[2 * node], leastThreshold[2 * node + 1]);
  }

  public void reset() {
    while (!hidden.isEmpty()) {
      int edge = hidden.removeLast();
      int threshold = thresholds.get(edge);
      for (int node = leaves + edge; node > 0 && leastThreshold[node] > threshold; node /= 2) {
        leastThreshold[node] = threshold;
      }
    }
  }

  private int placeOfDominator(int join) {
    return dominators.place(dominators.immediate(join));
  }
}
