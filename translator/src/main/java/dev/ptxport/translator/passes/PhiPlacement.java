package dev.ptxport.translator.passes;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Dominators;
import dev.ptxport.translator.ir.Frontiers;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.support.Cancellation;
import dev.ptxport.translator.support.IntList;
import dev.ptxport.translator.support.TooLarge;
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
   * A variable that is live on more edges counts as live everywhere, and its dead phis go later.
   * Many such variables would otherwise take quadratic time.
   */
  private static final int MOST_LIVE_EDGES = 128;

  /** Their number can be the square of a function's size. This many fill 32 MB of SPIR-V. */
  private static final long MOST_PHI_OPERANDS = 4_000_000;

  private static final long MORE_FOR_EACH_BLOCK = 16;

  private final List<Block> blocks;
  private final Dominators dominators;
  private final List<Crossing> crossings = new ArrayList<>();
  private final List<List<Crossing>> phis;
  private final IntList pending = new IntList();
  private final IntList joins = new IntList();

  // Each holds, for a block, the number of the last variable that the block was found to be so for.
  private final int[] writes;
  private final int[] liveIn;
  private final int[] offered;

  private long phiOperands;

  PhiPlacement(Function function, Dominators dominators) {
    this.blocks = function.blocks();
    this.dominators = dominators;
    phis = new ArrayList<>(Collections.nCopies(blocks.size(), List.of()));

    writes = new int[blocks.size()];
    liveIn = new int[blocks.size()];
    offered = new int[blocks.size()];
    findCrossings();
    var frontiers = new Frontiers(function, dominators);
    for (int i = 0; i < crossings.size(); i++) {
      Cancellation.check();
      if (!isAlreadySsa(crossings.get(i))) {
        place(crossings.get(i), i + 1, frontiers);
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

  /** As most of a compiler's registers are: written in one block, which dominates all that read. */
  private boolean isAlreadySsa(Crossing crossing) {
    if (crossing.writtenIn.size() != 1) {
      return crossing.writtenIn.isEmpty();
    }
    return birthplace(crossing) == crossing.writtenIn.get(0);
  }

  private void place(Crossing crossing, int number, Frontiers frontiers) {
    int edges = markLive(crossing, number);
    if (edges == 0) {
      // As when a phi was made a variable: each edge to a block that reads it brings its own value.
      for (int i = 0; i < crossing.readIn.size(); i++) {
        if (blocks.get(crossing.readIn.get(i)).predecessors().size() > 1) {
          addPhi(crossing, crossing.readIn.get(i));
        }
      }
      return;
    }
    boolean pruned = edges <= MOST_LIVE_EDGES;
    int birthplace = birthplace(crossing);
    for (int i = 0; i < crossing.writtenIn.size(); i++) {
      pending.add(crossing.writtenIn.get(i));
    }
    while (!pending.isEmpty()) {
      int defining = pending.removeLast();
      if (dominators.dominates(birthplace, defining)) {
        frontiers.find(defining, birthplace, joins);
      }
      while (!joins.isEmpty()) {
        int join = joins.removeLast();
        if (offered[join] != number && (!pruned || liveIn[join] == number)) {
          offered[join] = number;
          addPhi(crossing, join);
          pending.add(join);
        }
      }
    }
    frontiers.reset();
  }

  private void addPhi(Crossing crossing, int join) {
    phiOperands += blocks.get(join).predecessors().size();
    if (phiOperands > MOST_PHI_OPERANDS + MORE_FOR_EACH_BLOCK * blocks.size()) {
      throw new TooLarge("a function changes too many registers between too many branches");
    }
    if (phis.get(join).isEmpty()) {
      phis.set(join, new ArrayList<>(2));
    }
    phis.get(join).add(crossing);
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

  /**
   * Counts the edges from blocks that pass its value on, and gives up past {@link
   * #MOST_LIVE_EDGES}.
   */
  private int markLive(Crossing crossing, int number) {
    for (int i = 0; i < crossing.writtenIn.size(); i++) {
      writes[crossing.writtenIn.get(i)] = number;
    }
    for (int i = 0; i < crossing.readIn.size(); i++) {
      liveIn[crossing.readIn.get(i)] = number;
      pending.add(crossing.readIn.get(i));
    }
    int edges = 0;
    while (!pending.isEmpty() && edges <= MOST_LIVE_EDGES) {
      List<Block> predecessors = blocks.get(pending.removeLast()).predecessors();
      for (int i = 0; i < predecessors.size() && edges <= MOST_LIVE_EDGES; i++) {
        int index = predecessors.get(i).index();
        if (writes[index] != number) {
          edges++;
          if (liveIn[index] != number) {
            liveIn[index] = number;
            pending.add(index);
          }
        }
      }
    }
    pending.clear();
    return edges;
  }

  /** Frees the variables' notes for the next pass. */
  void release() {
    crossings.forEach(crossing -> crossing.variable.note = null);
  }
}
