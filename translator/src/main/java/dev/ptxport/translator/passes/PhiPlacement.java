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

  // Each holds, for a block, the number of the last variable that the block was found to be so for.
  private final int[] writes;
  private final int[] liveIn;
  private final int[] hasPhi;

  PhiPlacement(Function function, Dominators dominators) {
    this.blocks = function.blocks();
    this.dominators = dominators;
    phis = new ArrayList<>(Collections.nCopies(blocks.size(), List.of()));
    frontiers = new IntList[blocks.size()];
    writes = new int[blocks.size()];
    liveIn = new int[blocks.size()];
    hasPhi = new int[blocks.size()];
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

  private void findFrontiers() {
    for (Block join : blocks) {
      Cancellation.check();
      for (Block predecessor : join.predecessors()) {
        for (int above = predecessor.index();
            above != dominators.immediate(join.index());
            above = dominators.immediate(above)) {
          IntList frontier = frontiers[above];
          if (frontier == null) {
            frontier = new IntList(2);
            frontiers[above] = frontier;
          }
          if (!frontier.addUnlessLast(join.index())) {
            break;
          }
        }
      }
    }
  }

  /** As most of a compiler's registers are: written in one block, which dominates all that read. */
  private boolean isAlreadySsa(Crossing crossing) {
    if (crossing.writtenIn.size() != 1) {
      return crossing.writtenIn.isEmpty();
    }
    int writer = crossing.writtenIn.get(0);
    for (int i = 0; i < crossing.readIn.size(); i++) {
      if (crossing.readIn.get(i) == writer
          || !dominators.dominates(writer, crossing.readIn.get(i))) {
        return false;
      }
    }
    return true;
  }

  private void place(Crossing crossing, int number) {
    boolean pruned = markLive(crossing, number);
    for (int i = 0; i < crossing.writtenIn.size(); i++) {
      pending.add(crossing.writtenIn.get(i));
    }
    while (!pending.isEmpty()) {
      IntList frontier = frontiers[pending.removeLast()];
      for (int i = 0; frontier != null && i < frontier.size(); i++) {
        int join = frontier.get(i);
        if (hasPhi[join] != number && (!pruned || liveIn[join] == number)) {
          hasPhi[join] = number;
          if (phis.get(join).isEmpty()) {
            phis.set(join, new ArrayList<>());
          }
          phis.get(join).add(crossing);
          pending.add(join);
        }
      }
    }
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
