package dev.ptxport.translator.ir;

import dev.ptxport.translator.support.IntList;
import java.util.Arrays;

/**
 * A dominator tree over nodes numbered from 0, by the algorithm of Lengauer and Tarjan. The simpler
 * iterative one takes quadratic time on a long chain of early exits.
 */
public final class Dominators {
  /** The immediate dominator of the root, and of a node that the root does not reach. */
  public static final int NONE = -1;

  private final int[] immediate;
  private final int[] preorder;
  private final int[] entered;
  private final int[] subtreeSize;

  /** The dominators of a function whose blocks are in order. */
  public static Dominators of(Function function) {
    return new Dominators(successorsOf(function), 0);
  }

  /** The post-dominators of a graph, in which all paths that end do so at {@code exit}. */
  public static Dominators reversed(int[][] successors, int exit) {
    return new Dominators(transpose(successors), exit);
  }

  private Dominators(int[][] successors, int root) {
    int count = successors.length;
    immediate = new int[count];
    entered = new int[count];
    subtreeSize = new int[count];
    Arrays.fill(immediate, NONE);
    Arrays.fill(entered, NONE);
    int[] reached = new Search(successors, root).findImmediate(immediate);

    // A dominator comes before the nodes that it dominates in any depth-first order.
    for (int i = reached.length - 1; i >= 0; i--) {
      subtreeSize[reached[i]]++;
      if (i > 0) {
        subtreeSize[immediate[reached[i]]] += subtreeSize[reached[i]];
      }
    }
    preorder = new int[reached.length];
    int[] nextFree = new int[count];
    for (int node : reached) {
      if (node == root) {
        entered[node] = 0;
      } else {
        entered[node] = nextFree[immediate[node]];
        nextFree[immediate[node]] += subtreeSize[node];
      }
      nextFree[node] = entered[node] + 1;
      preorder[entered[node]] = node;
    }
  }

  public int immediate(int node) {
    return immediate[node];
  }

  public boolean dominates(int above, int below) {
    return entered[above] <= entered[below] && entered[below] < entered[above] + subtreeSize[above];
  }

  public boolean dominates(Block above, Block below) {
    return dominates(above.index, below.index);
  }

  /** The reachable nodes, each followed at once by all that it dominates. */
  public int[] preorder() {
    return preorder;
  }

  /** Where a node stands in the {@link #preorder}. */
  int place(int node) {
    return entered[node];
  }

  /** How many nodes it dominates, itself included. */
  int subtreeSize(int node) {
    return subtreeSize[node];
  }

  private static int[][] successorsOf(Function function) {
    int[][] successors = new int[function.blocks().size()][];
    for (Block block : function.blocks()) {
      int[] targets = new int[block.successorCount()];
      for (int i = 0; i < targets.length; i++) {
        targets[i] = block.successor(i).index;
      }
      successors[block.index] = targets;
    }
    return successors;
  }

  private static int[][] transpose(int[][] edges) {
    int[] degree = new int[edges.length];
    for (int[] targets : edges) {
      for (int target : targets) {
        degree[target]++;
      }
    }
    int[][] reversed = new int[edges.length][];
    for (int node = 0; node < edges.length; node++) {
      reversed[node] = new int[degree[node]];
    }
    for (int node = 0; node < edges.length; node++) {
      for (int target : edges[node]) {
        reversed[target][--degree[target]] = node;
      }
    }
    return reversed;
  }

  /** The algorithm's working state. All arrays but {@code number} go by depth-first number. */
  private static final class Search {
    private final int[][] predecessors;
    private final int[] number;
    private final int[] node;
    private final int[] parent;
    private final int[] semi;
    private final int[] ancestor;
    private final int[] best;
    private final IntList stack = new IntList();
    private int reached;

    Search(int[][] successors, int root) {
      int count = successors.length;
      predecessors = transpose(successors);
      number = new int[count];
      node = new int[count];
      parent = new int[count];
      semi = new int[count];
      ancestor = new int[count];
      best = new int[count];
      Arrays.fill(number, NONE);
      Arrays.fill(ancestor, NONE);
      stack.add(NONE);
      stack.add(root);
      while (!stack.isEmpty()) {
        int next = stack.removeLast();
        int from = stack.removeLast();
        if (number[next] == NONE) {
          node[reached] = next;
          parent[reached] = from;
          semi[reached] = reached;
          best[reached] = reached;
          for (int successor : successors[next]) {
            stack.add(reached);
            stack.add(successor);
          }
          number[next] = reached++;
        }
      }
    }

    /** Fills {@code immediate}, and returns the reachable nodes in depth-first order. */
    int[] findImmediate(int[] immediate) {
      int[] dominator = new int[reached];
      int[] bucket = new int[reached];
      int[] nextInBucket = new int[reached];
      for (int w = reached - 1; w > 0; w--) {
        for (int predecessor : predecessors[node[w]]) {
          if (number[predecessor] != NONE) {
            semi[w] = Math.min(semi[w], semi[lowestSemiAbove(number[predecessor])]);
          }
        }
        nextInBucket[w] = bucket[semi[w]];
        bucket[semi[w]] = w;
        ancestor[w] = parent[w];
        for (int v = bucket[parent[w]]; v != 0; v = nextInBucket[v]) {
          int u = lowestSemiAbove(v);
          dominator[v] = semi[u] < semi[v] ? u : parent[w];
        }
        bucket[parent[w]] = 0;
      }
      for (int w = 1; w < reached; w++) {
        if (dominator[w] != semi[w]) {
          dominator[w] = dominator[dominator[w]];
        }
        immediate[node[w]] = node[dominator[w]];
      }
      return Arrays.copyOf(node, reached);
    }

    private int lowestSemiAbove(int start) {
      if (ancestor[start] == NONE) {
        return start;
      }
      for (int v = start; ancestor[ancestor[v]] != NONE; v = ancestor[v]) {
        stack.add(v);
      }
      while (!stack.isEmpty()) {
        int v = stack.removeLast();
        if (semi[best[ancestor[v]]] < semi[best[v]]) {
          best[v] = best[ancestor[v]];
        }
        ancestor[v] = ancestor[ancestor[v]];
      }
      return best[start];
    }
  }
}
