package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Arm;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Dominators;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lets a warp skip a branch that fills a local array, as the maths library's {@code sinf} does for
 * a huge argument. Intel's runtime runs all of a kernel's code with masks, even where no lane is
 * active, and skips only loops. So the branch becomes a loop that runs once, though no driver can
 * tell.
 */
final class SlowPaths {
  private static final int FARTHEST_BRANCH = 8;
  private static final int MOST_PATHS = 64;

  static void makeSkippable(Function kernel) {
    if (kernel.summary().slots().isEmpty()
        && kernel.summary().callees().stream().noneMatch(SlowPaths::hasLocalArray)) {
      return;
    }
    Dominators dominators = Dominators.of(kernel);
    Set<Block> taken = new HashSet<>();
    List<Arm> paths = new ArrayList<>();
    for (Block block : kernel.blocks()) {
      boolean slow =
          paths.size() < MOST_PATHS
              && block.instructions().stream().anyMatch(SlowPaths::fillsLocalArray);
      Arm path = slow ? armAround(block, kernel, dominators) : null;
      if (path != null
          && Collections.disjoint(taken, path.blocks())
          && !taken.contains(path.join())) {
        taken.addAll(path.blocks());
        paths.add(path);
      }
    }
    if (!paths.isEmpty()) {
      Rewriter.phisToVariables(kernel);
      paths.reversed().forEach(path -> runOnce(kernel, path));
      Pipeline.tidy(kernel);
    }
  }

  private static boolean fillsLocalArray(Value value) {
    return value.op() == Op.CALL
        ? hasLocalArray(value.callee())
        : value.op() == Op.STORE
            && value.operand(0).is(Environment.LOCAL_BASE)
            && value.block().startsCycle();
  }

  private static boolean hasLocalArray(Function function) {
    return !function.summary().slots().isEmpty();
  }

  /** The nearest side of a branch that holds {@code block}, if it is self-contained. */
  private static @Nullable Arm armAround(Block block, Function kernel, Dominators dominators) {
    Block start = block;
    for (int up = 0; !Arm.mayStartAt(start); up++) {
      if (start == kernel.entry() || up == FARTHEST_BRANCH) {
        return null;
      }
      start = kernel.blocks().get(dominators.immediate(start.index()));
    }
    Arm arm = Arm.from(start, dominators);
    return arm == null || arm.instructions().anyMatch(SlowPaths::mustStay) ? null : arm;
  }

  /** Neighbouring threads' accesses are a kernel's usual work, which a loop would only hinder. */
  private static boolean mustStay(Value value) {
    return value.op() == Op.LOAD_ELEMENT
        || value.op() == Op.STORE_ELEMENT
        || value.op().synchronizes()
        || value.op().involvesSubgroup();
  }

  private static void runOnce(Function kernel, Arm path) {
    var ir = new Builder(kernel);
    path.fork().redirect(path.start(), ir.block());
    Block end = kernel.newBlock();
    path.blocks().forEach(block -> block.redirect(path.join(), end));
    Variable round = ir.variable(Value.i32(0));
    ir.doWhile(() -> {
      tieInputs(ir, path.blocks(), ir.get(round));
      ir.jump(path.start());
      ir.continueIn(end);
      // Intel's compiler gets the last value of a plain counter wrong.
      ir.update(round, old -> ir.add(ir.mul(old, 3), 1));
      return ir.compare(Op.ULE, ir.get(round), Environment.OPAQUE_ZERO.value());
    });
    ir.jump(path.join());
  }

  /** What did not depend on the round would be moved out of the loop. */
  private static void tieInputs(Builder ir, Set<Block> blocks, Value round) {
    Map<Value, Value> tied = new HashMap<>();
    UnaryOperator<Value> tie =
        input ->
            ir.bitcast(
                ir.xor(ir.bits(input), ir.resize(round, ir.bits(input).type(), false)),
                input.type());
    for (Block block : blocks) {
      for (Value user : block.instructions()) {
        user.replaceOperands(operand ->
            operand.op().isLeaf()
                    || blocks.contains(operand.block())
                    || !(operand.type().isInteger() || operand.type().isFloat())
                ? operand
                : tied.computeIfAbsent(operand, tie));
      }
    }
  }

  private SlowPaths() {}
}
