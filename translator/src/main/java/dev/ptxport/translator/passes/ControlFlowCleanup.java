package dev.ptxport.translator.passes;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import java.util.List;

/**
 * Skips empty blocks, joins straight runs and drops what is unreachable, in a function without
 * phis.
 */
final class ControlFlowCleanup {
  /** Empty blocks can form a cycle. */
  private static final int LONGEST_SKIP = 8;

  /** A phi lists them all in one SPIR-V instruction, whose length is limited. */
  private static final int MOST_PREDECESSORS = 1 << 14;

  static void run(Function function) {
    // From the end, so that a chain of empty blocks is already short when it is reached.
    for (Block block : function.blocks().reversed()) {
      skipEmptySuccessors(function, block);
    }
    function.orderBlocks();
    boolean joined = false;
    for (Block block : function.blocks()) {
      while (!block.instructions().isEmpty()
          && block.terminator().op() == Op.JUMP
          && block.successor(0).predecessors().size() == 1) {
        Block next = block.successor(0);
        block.instructions().removeLast();
        next.instructions().forEach(block::append);
        next.instructions().clear();
        block.setSuccessors(next.successors());
        joined = true;
      }
    }
    if (joined) {
      function.dropEmptyBlocks();
    }
    List<Block> crowded =
        function.blocks().stream()
            .filter(block -> block.predecessors().size() > MOST_PREDECESSORS)
            .toList();
    if (!crowded.isEmpty()) {
      crowded.forEach(block -> funnel(function, block));
      function.orderBlocks();
    }
  }

  private static void funnel(Function function, Block crowded) {
    List<Block> predecessors = crowded.predecessors();
    for (int first = 0; first < predecessors.size(); first += MOST_PREDECESSORS) {
      var funnel = new Builder(function);
      funnel.jump(crowded);
      for (Block predecessor :
          predecessors.subList(first, Math.min(predecessors.size(), first + MOST_PREDECESSORS))) {
        predecessor.redirect(crowded, funnel.block());
      }
    }
  }

  private static void skipEmptySuccessors(Function function, Block block) {
    Block[] successors = block.successors();
    boolean allSame = successors.length > 1;
    for (int i = 0; i < successors.length; i++) {
      for (int step = 0; step < LONGEST_SKIP && isEmpty(successors[i]); step++) {
        successors[i] = successors[i].successor(0);
      }
      allSame &= successors[i] == successors[0];
    }
    if (allSame) {
      block.instructions().removeLast();
      new Builder(function, block).jump(successors[0]);
    }
  }

  private static boolean isEmpty(Block block) {
    return block.instructions().size() == 1 && block.terminator().op() == Op.JUMP;
  }

  private ControlFlowCleanup() {}
}
