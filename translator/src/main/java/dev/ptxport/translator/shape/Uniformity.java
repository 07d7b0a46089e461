package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Dominators;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.support.Cancellation;
import dev.ptxport.translator.support.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Proves that the threads of a block, or the lanes of a warp, reach each synchronisation together.
 *
 * <p>Only blocks from which a synchronisation can be reached matter. A thread that branches out of
 * them leaves for good, which parts nobody who stays. Any other branch on a value that differs
 * between threads opens a divergent region, up to its post-dominator, and no region may hold a
 * synchronisation.
 */
final class Uniformity {
  enum Group {
    BLOCK,
    /** Assumes that no warp spans two rows of its block. */
    WARP
  }

  /** Each chain of phis that runs backwards costs a sweep. Past this many, nothing is proved. */
  private static final int MOST_SWEEPS = 32;

  private static final int UNIFORM = 0;
  private static final int VARYING = 1;

  private final List<Block> blocks;
  private final Group group;
  private final Loops loops;
  private final int exit;
  private final BitSet synchronizing = new BitSet();
  private final BitSet staying = new BitSet();
  private final BitSet divergent = new BitSet();
  private final BitSet joins = new BitSet();
  private final BitSet opened = new BitSet();
  private final int[][] edges;
  private final int[] distance;
  private final Dominators postDominators;

  /** For each block, a post-dominator with only divergent ones before it. */
  private final int[] onward;

  private final boolean proved;

  /** Leaves its findings in the marks of the instructions, which must be in reducible SSA form. */
  Uniformity(Function function, Group group, Predicate<Value> synchronizes) {
    this.blocks = function.blocks();
    this.group = group;
    loops = new Loops(function);
    exit = blocks.size();
    for (Block block : blocks) {
      for (Value instruction : block.instructions()) {
        instruction.mark = UNIFORM;
        if (synchronizes.test(instruction)) {
          synchronizing.set(block.index());
        }
      }
    }
    findStaying();
    edges = new int[exit + 1][];
    distance = new int[exit + 1];
    connect();
    postDominators = Dominators.reversed(edges, exit);
    onward = IntStream.rangeClosed(0, exit).map(postDominators::immediate).toArray();
    proved = propagate() && !divergent.intersects(synchronizing);
  }

  boolean isProved() {
    return proved;
  }

  Loops loops() {
    return loops;
  }

  /** Whether a synchronisation lies in or after the block. */
  boolean stays(Block block) {
    return staying.get(block.index());
  }

  /** Whether only some of the threads may run the block. */
  boolean isDivergent(Block block) {
    return divergent.get(block.index());
  }

  static boolean varies(Value value) {
    return value.mark == VARYING;
  }

  /** Whether threads may part at the end of the block, or may have parted before it. */
  boolean parts(Block block) {
    return block.successorCount() > 1 && (isDivergent(block) || varies(block.terminator()));
  }

  /** The blocks at whose end some threads may leave while others go on to a synchronisation. */
  List<Block> earlyExits() {
    return blocks.stream()
        .filter(block ->
            stays(block)
                && parts(block)
                && Arrays.stream(block.successors()).map(this::stays).distinct().count() > 1)
        .toList();
  }

  /**
   * The successor on the shortest way out of any divergent region, or -1 if all successors leave.
   */
  int shortestWay(Block block) {
    return IntStream.range(0, block.successorCount())
        .filter(i -> stays(block.successor(i)))
        .boxed()
        .min(Comparator.comparingInt(i -> distance[block.successor(i).index()]))
        .orElse(-1);
  }

  /** The first block, from {@code start} on, that all threads run. */
  Block reconvergence(Block start) {
    return blocks.get(pastDivergence(start.index()));
  }

  /** The first post-dominator that is not divergent. Shortens the way for the next search. */
  private int pastDivergence(int start) {
    int end = start;
    while (divergent.get(end)) {
      end = onward[end];
    }
    for (int at = start; at != end; ) {
      int next = onward[at];
      onward[at] = end;
      at = next;
    }
    return end;
  }

  boolean opensRegion(Block block) {
    return opened.get(block.index());
  }

  private void findStaying() {
    var pending = new IntList();
    synchronizing.stream().forEach(pending::add);
    while (!pending.isEmpty()) {
      int at = pending.removeLast();
      if (!staying.get(at)) {
        staying.set(at);
        blocks.get(at).predecessors().forEach(predecessor -> pending.add(predecessor.index()));
      }
    }
  }

  /**
   * Builds the graph of the staying blocks, in which a loop that threads only leave ends at its
   * latch.
   */
  private void connect() {
    Arrays.fill(edges, new int[0]);
    Arrays.fill(distance, -1);
    List<Block> ends = new ArrayList<>();
    for (Block block : blocks) {
      if (stays(block)) {
        edges[block.index()] =
            Arrays.stream(block.successors())
                .filter(this::stays)
                .mapToInt(Block::index)
                .distinct()
                .toArray();
        if (edges[block.index()].length == 0) {
          ends.add(block);
        }
      }
    }
    endAt(ends);
    for (Block header : loops.inNestedOrder().reversed()) {
      if (stays(header)
          && distance[header.index()] < 0
          && loops.isHeader(header)
          && !loops.isNested(header)) {
        endAt(List.of(header.predecessors().getLast()));
      }
    }
  }

  private void endAt(List<Block> ends) {
    Deque<Block> pending = new ArrayDeque<>(ends);
    for (Block end : ends) {
      edges[end.index()] =
          IntStream.concat(Arrays.stream(edges[end.index()]), IntStream.of(exit)).toArray();
      distance[end.index()] = 0;
    }
    while (!pending.isEmpty()) {
      Block block = pending.removeFirst();
      for (Block predecessor : block.predecessors()) {
        if (distance[predecessor.index()] < 0) {
          distance[predecessor.index()] = distance[block.index()] + 1;
          pending.add(predecessor);
        }
      }
    }
  }

  private boolean propagate() {
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      Cancellation.check();
      boolean changed = false;
      for (Block block : blocks) {
        if (stays(block)) {
          changed |= visit(block);
        }
      }
      if (!changed) {
        return true;
      }
    }
    return false;
  }

  private boolean visit(Block block) {
    boolean changed = false;
    for (Value instruction : block.instructions()) {
      if (!varies(instruction) && (isDivergent(block) || mayVary(instruction))) {
        instruction.mark = VARYING;
        changed = true;
      }
    }
    boolean hasChoice =
        Arrays.stream(edges[block.index()]).filter(next -> next != exit).count() > 1;
    if (hasChoice && varies(block.terminator()) && !opensRegion(block)) {
      openRegion(block.index());
      changed = true;
    }
    return changed;
  }

  private void openRegion(int branch) {
    opened.set(branch);
    int join = postDominators.immediate(branch);
    joins.set(join);
    var pending = new IntList();
    Arrays.stream(edges[branch]).forEach(pending::add);

    while (!pending.isEmpty()) {
      int at = pending.removeLast();
      if (at == join || at == exit || !postDominators.dominates(join, at)) {
        continue;
      }
      if (divergent.get(at)) {
        // All up to its post-dominator is divergent already, or is about to be.
        pending.add(pastDivergence(at));
      } else {
        divergent.set(at);
        Arrays.stream(edges[at]).forEach(pending::add);
      }
    }
  }

  private boolean mayVary(Value value) {
    return switch (value.op()) {
      case PHI -> joins.get(value.block().index()) || anyOperandVaries(value);
      case CALL, NAMED_BARRIER -> value.op() == Op.CALL;
      case GATHER -> group == Group.BLOCK || operandVaries(value.operand(0));
      case CONVERGE -> group == Group.BLOCK;
      default ->
          value.op().polls()
              || (anyOperandVaries(value) && !(group == Group.WARP && ignoresLane(value)));
    };
  }

  private boolean anyOperandVaries(Value value) {
    for (int i = 0; i < value.operandCount(); i++) {
      if (operandVaries(value.operand(i))) {
        return true;
      }
    }
    return false;
  }

  private boolean operandVaries(Value operand) {
    if (operand.attachment() instanceof Environment environment) {
      return environment.differsWithinRow()
          || (group == Group.BLOCK && Environment.THREAD.contains(environment));
    }
    return !operand.op().isLeaf() && varies(operand);
  }

  /** Whether the value depends on a thread's index, but not on its low five bits. */
  private static boolean ignoresLane(Value value) {
    if (value.operandCount() != 2) {
      return false;
    }
    boolean indexFirst = value.operand(1).isConstant();
    Value index = value.operand(indexFirst ? 0 : 1);
    Value other = value.operand(indexFirst ? 1 : 0);
    if (!other.isConstant()
        || !(index.is(Environment.THREAD_X) || index.is(Environment.LINEAR_THREAD))) {
      return false;
    }
    long low = other.immediate() & 31;
    return switch (value.op()) {
      case LSHR, ASHR -> indexFirst && other.immediate() >= 5;
      case AND, UDIV, SDIV -> indexFirst && low == 0;
      case ULT, SLT -> low == (indexFirst ? 0 : 31);
      case ULE, SLE -> low == (indexFirst ? 31 : 0);
      default -> false;
    };
  }
}
