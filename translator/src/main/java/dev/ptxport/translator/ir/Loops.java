package dev.ptxport.translator.ir;

import dev.ptxport.translator.support.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** The natural loops of a function whose blocks are in order. A loop goes by its header's index. */
public final class Loops {
  private static final int NONE = -1;

  private final int[] parent;
  private final int[] size;
  private final int[] place;
  private final BitSet headers = new BitSet();
  private final Block[] nested;
  private boolean reducible = true;

  public Loops(Function function) {
    List<Block> blocks = function.blocks();
    parent = new int[blocks.size()];
    size = new int[blocks.size()];
    Arrays.fill(parent, NONE);
    Arrays.fill(size, 1);
    findLoops(function);

    place = new int[blocks.size()];
    nested = new Block[blocks.size()];
    int[] nextInside = new int[blocks.size() + 1];
    for (Block block : blocks) {
      int index = block.index();
      place[index] = nextInside[parent[index] + 1];
      nextInside[parent[index] + 1] += size[index];
      nextInside[index + 1] = place[index] + 1;
      nested[place[index]] = block;
    }
  }

  /** Inner loops first, each collapsing into its header once it is found. */
  private void findLoops(Function function) {
    List<Block> blocks = function.blocks();
    Dominators dominators = Dominators.of(function);
    int[] collapsed = IntStream.range(0, blocks.size()).toArray();
    var pending = new IntList();
    for (int header = blocks.size() - 1; header >= 0; header--) {
      for (Block latch : blocks.get(header).predecessors()) {
        if (latch.index() >= header && dominators.dominates(header, latch.index())) {
          headers.set(header);
          pending.add(latch.index());
        } else if (latch.index() >= header) {
          reducible = false;
        }
      }
      while (!pending.isEmpty()) {
        int member = pending.removeLast();
        while (collapsed[member] != member) {
          collapsed[member] = collapsed[collapsed[member]];
          member = collapsed[member];
        }
        if (member != header) {
          collapsed[member] = header;
          parent[member] = header;
          size[header] += size[member];
          blocks
              .get(member)
              .predecessors()
              .forEach(predecessor -> pending.add(predecessor.index()));
        }
      }
    }
  }

  /** Whether every cycle is entered at one block only. */
  public boolean isReducible() {
    return reducible;
  }

  public boolean isHeader(Block block) {
    return headers.get(block.index());
  }

  /** Whether a block lies in a loop of which it is not the header. */
  public boolean isNested(Block block) {
    return parent[block.index()] != NONE;
  }

  public boolean isInLoop(Block block) {
    return isHeader(block) || isNested(block);
  }

  public boolean contains(Block header, Block block) {
    int offset = place[block.index()] - place[header.index()];
    return offset >= 0 && offset < size[header.index()];
  }

  public List<Block> body(Block header) {
    return inNestedOrder()
        .subList(place[header.index()], place[header.index()] + size[header.index()]);
  }

  /** Counts in one walk, for every header, the instructions of its loop that pass {@code test}. */
  public ToIntFunction<Block> countInBodies(Predicate<Value> test) {
    int[] before = new int[nested.length + 1];
    for (int at = 0; at < nested.length; at++) {
      before[at + 1] = before[at];
      for (Value instruction : nested[at].instructions()) {
        before[at + 1] += test.test(instruction) ? 1 : 0;
      }
    }
    return header ->
        before[place[header.index()] + size[header.index()]] - before[place[header.index()]];
  }

  /** All blocks, each after those that lead to it, and with each loop's blocks together. */
  public List<Block> inNestedOrder() {
    return Arrays.asList(nested);
  }
}
