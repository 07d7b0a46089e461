package dev.ptxport.translator.passes;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Dominators;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.ValueNumbering;
import dev.ptxport.translator.passes.PhiPlacement.Crossing;
import dev.ptxport.translator.support.Cancellation;
import dev.ptxport.translator.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces variables with SSA values, in one walk down the dominator tree. Each instruction passes
 * through the builder again on the way, which folds and numbers it with its operands now known.
 */
final class SsaConstruction {
  /** Deciding a branch can decide further ones. Drivers finish what this many rounds leave. */
  private static final int MOST_ROUNDS = 4;

  private final Function function;
  private final Dominators dominators;
  private final PhiPlacement placement;
  private final Builder ir;
  private final List<Value> phis = new ArrayList<>();
  private final List<List<Value>> phisByBlock;

  // What the blocks on the path from the entry have assigned, with the values before.
  private final List<Crossing> assigned = new ArrayList<>();
  private final List<Value> overwritten = new ArrayList<>();

  static void run(Function function) {
    for (int round = 1; ; round++) {
      Rewriter.phisToVariables(function);
      ControlFlowCleanup.run(function);
      new SsaConstruction(function).rename();
      List<Block> decided = function.blocks().stream().filter(SsaConstruction::isDecided).toList();
      if (decided.isEmpty() || round == MOST_ROUNDS) {
        return;
      }
      Rewriter.phisToVariables(function);
      decided.forEach(block -> takeDecidedBranch(function, block));
    }
  }

  private static boolean isDecided(Block block) {
    return block.successorCount() > 1 && block.terminator().operand(0).isConstant();
  }

  private static void takeDecidedBranch(Function function, Block block) {
    Value terminator = block.instructions().removeLast();
    var ir = new Builder(function, block);
    List<Block> targets = List.of(block.successors());
    if (terminator.op() == Op.BRANCH) {
      ir.branch(terminator.operand(0), targets.getFirst(), targets.getLast());
    } else {
      ir.switchOn(terminator.operand(0), targets, targets.getLast());
    }
  }

  private SsaConstruction(Function function) {
    this.function = function;
    dominators = Dominators.of(function);
    placement = new PhiPlacement(function, dominators);
    ir = new Builder(function, function.entry());
    ir.numberValuesWith(new ValueNumbering(dominators, function.instructionCount()));
    phisByBlock = new ArrayList<>(function.blocks().size());
    for (Block block : function.blocks()) {
      List<Value> ofBlock = placement.phisOf(block).isEmpty() ? List.of() : new ArrayList<>();
      for (Crossing crossing : placement.phisOf(block)) {
        ofBlock.add(
            new Value(Op.PHI, crossing.type, 0, null, new Value[block.predecessors().size()]));
      }
      for (Block successor : block.successors()) {
        if (successor.index() < block.index() && !dominators.dominates(successor, block)) {
          function.mark(Function.Trait.IRREDUCIBLE);
        }
      }
      phisByBlock.add(ofBlock);
      phis.addAll(ofBlock);
    }
  }

  private void rename() {
    var path = new IntList();
    var assignedBefore = new IntList();
    for (int index : dominators.preorder()) {
      while (!path.isEmpty() && path.get(path.size() - 1) != dominators.immediate(index)) {
        path.removeLast();
        for (int keep = assignedBefore.removeLast(); assigned.size() > keep; ) {
          assigned.removeLast().current = overwritten.removeLast();
        }
      }
      path.add(index);
      assignedBefore.add(assigned.size());
      rename(function.blocks().get(index));
    }
    placement.release();
    removeTrivialPhis();
  }

  private void rename(Block block) {
    Cancellation.check();
    List<Value> instructions = block.takeInstructions();
    ir.continueIn(block);
    List<Value> ownPhis = phisByBlock.get(block.index());
    ir.at(instructions.getFirst().position());
    for (int i = 0; i < ownPhis.size(); i++) {
      assign(placement.phisOf(block).get(i), ir.keep(ownPhis.get(i)));
    }
    for (Value instruction : instructions) {
      ir.at(instruction.position());
      instruction.resolveOperands();
      if (instruction.op() == Op.GET) {
        instruction.replaceWith(
            ir.bitcast(
                requireNonNull(PhiPlacement.crossingOf(instruction)).current, instruction.type()));
      } else if (instruction.op() == Op.SET) {
        assign(PhiPlacement.crossingOf(instruction), instruction.operand(0));
      } else if (instruction.op().isTerminator()) {
        feedPhis(block);
        ir.keep(instruction);
      } else {
        instruction.replaceWith(ir.emit(instruction));
      }
    }
  }

  private void assign(@Nullable Crossing crossing, Value value) {
    if (crossing != null) {
      assigned.add(crossing);
      overwritten.add(crossing.current);
      crossing.current = value;
    }
  }

  private void feedPhis(Block block) {
    for (Block successor : block.successors()) {
      List<Value> theirs = phisByBlock.get(successor.index());
      int edge = theirs.isEmpty() ? -1 : successor.edgeFrom(block);
      for (int i = 0; i < theirs.size(); i++) {
        theirs
            .get(i)
            .setOperand(
                edge, ir.bitcast(placement.phisOf(successor).get(i).current, theirs.get(i).type()));
      }
    }
  }

  private void removeTrivialPhis() {
    boolean removed = false;
    for (Value phi : phis) {
      phi.resolveOperands();
      Value only = onlyOperand(phi);
      if (only != null) {
        phi.replaceWith(only);
        removed = true;
      }
    }
    if (removed) {
      for (Block block : function.blocks()) {
        List<Value> instructions = block.instructions();
        if (instructions.getFirst().op() == Op.PHI) {
          instructions.subList(0, block.phiCount()).removeIf(Value::isReplaced);
        }
        for (Value instruction : instructions) {
          instruction.resolveOperands();
        }
      }
    }
  }

  /** The one value besides itself that a phi merges, if there is just one. */
  private static @Nullable Value onlyOperand(Value phi) {
    Value only = null;
    for (int i = 0; i < phi.operandCount(); i++) {
      Value operand = phi.operand(i);
      if (operand != phi && only != null && !operand.sameAs(only)) {
        return null;
      }
      only = operand != phi ? operand : only;
    }
    return only;
  }
}
