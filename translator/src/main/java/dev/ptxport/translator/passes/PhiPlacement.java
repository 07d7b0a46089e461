package dev.ptxport.translator.passes;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Dominators;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.support.Cancellation;
import dev.ptxport.translator.support.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds where variables need phis: in the iterated dominance frontier of their assignments, and
 * only where they are live. That holds for any control flow, irreducible too.
 */
final class PhiPlacement {
  /** A variable that some block reads before writing. It hangs on the variable's note. */
  static final class Crossing {
    final Variable variable;
    final IntList readIn = new IntList(2);
    final IntList writtenIn = new IntList(2);

    /** A float if any value assigned is one, which spares bit casts around a loop. */
    Type type;

    /** The value in force as renaming proceeds. */
    Value current;

    Crossing(Variable variable) {
      this.variable = variable;
      this.type = variable.type();
      this.current = Value.constant(type, 0);
    }
  }

  /**
   * A variable that is live in more blocks counts as live in all, and its dead phis go later. Many
   * such variables would otherwise take quadratic time.
   */
  private static final int MOST_LIVE_BLOCKS = 512;

  private final List<Block> blocks;
  private final Dominators dominators;
  private final List<Crossing> crossings = new ArrayList<>();
  private final List<List<Crossing>> phis;
  private final IntList pending = new IntList();
  private final @Nullable IntList[] frontiers;
  private final int[] nextHeader;
  private final BitSet isHeader = new BitSet();

  // Each holds, for a block, the number of the last variable that the block was found to be so for.
  private final int[] writes;
  private final int[] liveIn;
  private final int[] offered;

  PhiPlacement(Function function, Dominators dominators) {
    this.blocks = function.blocks();
    this.dominators = dominators;
    phis = new ArrayList<>(Collections.nCopies(blocks.size(), List.of()));
    frontiers = new IntList[blocks.size()];
    nextHeader = new int[blocks.size()];
    writes = new int[blocks.size()];
    liveIn = new int[blocks.size()];
    offered = new int[blocks.size()];
    findCrossings();
    findFrontiers();
    for (int i = 0; i < crossings.size(); i++) {
      Cancellation.check();
      if (!isAlreadySsa(crossings.get(i))) {
        place(crossings.get(i), i + 1);
      }
    }
  }

  static @Nullable Crossing crossingOf(Value access) {
    return (Crossing) access.attachment(Variable.class).note;
  }

  List<Crossing> phisOf(Block block) {
    return phis.get(block.index());
  }

  private void findCrossings() {
    List<Value> accesses = new ArrayList<>();
    for (Block block : blocks) {
      for (Value instruction : block.instructions()) {
        if (instruction.op() == Op.GET && crossingOf(instruction) == null) {
          crossings.add(new Crossing(instruction.attachment(Variable.class)));
          crossings.getLast().variable.note = crossings.getLast();
        }
        if (instruction.op() == Op.GET || instruction.op() == Op.SET) {
          accesses.add(instruction);
        }
      }
    }
    for (Value access : accesses) {
      Crossing crossing = crossingOf(access);
      int block = access.block().index();
      if (crossing == null) {
        continue;
      }
      if (access.op() == Op.SET) {
        crossing.writtenIn.addUnlessLast(block);
        crossing.type =
            access.operand(0).type().isFloat() ? access.operand(0).type() : crossing.type;
      } else if (crossing.writtenIn.isEmpty()
          || crossing.writtenIn.get(crossing.writtenIn.size() - 1) != block) {
        crossing.readIn.addUnlessLast(block);
      }
    }
  }

  /**
   * Of the loop headers above a block, its frontier lists only the innermost, and each header knows
   * the next. Listing them all would take quadratic space for a deep nest.
   */
  private void findFrontiers() {
    Arrays.fill(nextHeader, Dominators.NONE);
    for (Block join : blocks.reversed()) {
      Cancellation.check();
      for (Block predecessor : join.predecessors()) {
        if (dominators.dominates(join, predecessor)) {
          noteHeader(join.index(), predecessor.index());
        } else {
          noteJoin(join.index(), predecessor.index());
        }
      }
    }
  }

  private void noteHeader(int header, int latch) {
    for (int above = latch; above != header; ) {
      if (nextHeader[above] == Dominators.NONE) {
        nextHeader[above] = header;
        above = dominators.immediate(above);
      } else {
        above = nextHeader[above];
      }
    }
    isHeader.set(header);
  }

  private void noteJoin(int join, int predecessor) {
    for (int above = predecessor;
        above != dominators.immediate(join);
        above = dominators.immediate(above)) {
      IntList frontier = frontiers[above];
      if (frontier == null) {
        frontier = new IntList(2);
        frontiers[above] = frontier;
      }
      if (!frontier.addUnlessLast(join)) {
        return;
      }
    }
  }

  /** As most of a compiler's registers are: written in one block, which dominates all that read. */
  private boolean isAlreadySsa(Crossing crossing) {
    if (crossing.writtenIn.size() != 1) {
      return crossing.writtenIn.isEmpty();
    }
    return birthplace(crossing) == crossing.writtenIn.get(0);
  }

  private void place(Crossing crossing, int number) {
    boolean pruned = markLive(crossing, number);
    int birthplace = birthplace(crossing);
    for (int i = 0; i < crossing.writtenIn.size(); i++) {
      pending.add(crossing.writtenIn.get(i));
    }
    while (!pending.isEmpty()) {
      int defining = pending.removeLast();
      IntList frontier = frontiers[defining];
      for (int i = 0; frontier != null && i < frontier.size(); i++) {
        offerPhi(crossing, number, frontier.get(i), pruned, birthplace);
      }
      int header = isHeader.get(defining) ? defining : nextHeader[defining];
      while (header != Dominators.NONE && offerPhi(crossing, number, header, pruned, birthplace)) {
        header = nextHeader[header];
      }
    }
  }

  /** Tells whether the block is new to this variable and within its reach. */
  private boolean offerPhi(
      Crossing crossing, int number, int join, boolean pruned, int birthplace) {
    if (offered[join] == number || join == birthplace || !dominators.dominates(birthplace, join)) {
      return false;
    }
    offered[join] = number;
    if (!pruned || liveIn[join] == number) {
      if (phis.get(join).isEmpty()) {
        phis.set(join, new ArrayList<>());
      }
      phis.get(join).add(crossing);
      pending.add(join);
    }
    return true;
  }

  /**
   * A block that writes the variable before any read, and above all its reads; or else the entry.
   */
  private int birthplace(Crossing crossing) {
    int first = crossing.writtenIn.get(0);
    for (int i = 0; i < crossing.readIn.size(); i++) {
      if (crossing.readIn.get(i) == first || !dominators.dominates(first, crossing.readIn.get(i))) {
        return 0;
      }
    }
    return first;
  }

  /** Tells whether it found all the blocks. */
  private boolean markLive(Crossing crossing, int number) {
    for (int i = 0; i < crossing.writtenIn.size(); i++) {
      writes[crossing.writtenIn.get(i)] = number;
    }
    for (int i = 0; i < crossing.readIn.size(); i++) {
      liveIn[crossing.readIn.get(i)] = number;
      pending.add(crossing.readIn.get(i));
    }
    for (int visited = 0; !pending.isEmpty(); visited++) {
      if (visited == MOST_LIVE_BLOCKS) {
        pending.clear();
        return false;
      }
      for (Block predecessor : blocks.get(pending.removeLast()).predecessors()) {
        int index = predecessor.index();
        if (liveIn[index] != number && writes[index] != number) {
          liveIn[index] = number;
          pending.add(index);
        }
      }
    }
    return true;
  }

  /** Frees the variables' notes for the next pass. */
  void release() {
    crossings.forEach(crossing -> crossing.variable.note = null);
  }
}
