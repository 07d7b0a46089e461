package dev.ptxport.translator.ir;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that only one side of a branch leads to, where they all lead on to one {@code join}.
 * They are in the function's order.
 */
public record Arm(SequencedSet<Block> blocks, Block join) {
  private static final int MOST_BLOCKS = 32;

  /** Whether a block is the start of one side of a branch, and of nothing else. */
  public static boolean mayStartAt(Block block) {
    return block.predecessors().size() == 1 && block.predecessors().getFirst().successorCount() > 1;
  }

  /** Null if it is large, returns, or leads to several places. */
  public static @Nullable Arm from(Block start, Dominators dominators) {
    SequencedSet<Block> blocks = new TreeSet<>(Comparator.comparingInt(Block::index));
    Set<Block> joins = new HashSet<>();
    for (Deque<Block> pending = new ArrayDeque<>(List.of(start)); !pending.isEmpty(); ) {
      Block block = pending.removeFirst();
      if (!dominators.dominates(start, block)) {
        joins.add(block);
      } else if (block.successorCount() == 0 || blocks.size() > MOST_BLOCKS) {
        return null;
      } else if (blocks.add(block)) {
        pending.addAll(List.of(block.successors()));
      }
    }
    return joins.size() == 1 ? new Arm(new LinkedHashSet<>(blocks), joins.iterator().next()) : null;
  }

  public Block start() {
    return blocks.getFirst();
  }

  /** The block that ends in the branch. */
  public Block fork() {
    return start().predecessors().getFirst();
  }

  public Stream<Value> instructions() {
    return blocks.stream().flatMap(block -> block.instructions().stream());
  }
}
