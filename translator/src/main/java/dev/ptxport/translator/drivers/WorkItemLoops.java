package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.List;
import java.util.Set;

/**
 * Steers PoCL 7.1 away from its usual way to run a work-group, which cuts a kernel at barriers and
 * loops over the work-items in each piece. That is silently wrong in two ways. It copies the code
 * after a barrier that may be skipped once for each branch to it, and sends all work-items the way
 * of the first. And it repeats loads after a barrier rather than save their results. Kernels
 * without barriers suffer too, since it adds its own to loops that all work-items run alike.
 */
final class WorkItemLoops {
  private static final Value ZERO = Environment.OPAQUE_ZERO.value();

  private final Set<Function> looping;

  WorkItemLoops(CallGraph graph) {
    looping = graph.reaching(function -> function.blocks().stream().anyMatch(Block::startsCycle));
  }

  /** Starts the kernel with a branch that is never taken, if it needs one. */
  void avoidIn(Function kernel) {
    boolean barriers = kernel.summary().has(Op.BARRIER);
    if (!barriers && !looping.contains(kernel)) {
      return;
    }
    kernel.prependBlocks((ir, start) -> {
      Block never = kernel.newBlock();
      // A test against zero itself would tell the driver its value.
      ir.branch(
          barriers ? ir.compare(Op.SLT, ZERO, Value.i32(0)) : seemsToDiverge(ir), never, start);
      ir.continueIn(never);
      if (barriers) {
        loopWithTwoExits(ir);
      }
      ir.ret(List.of());
    });
  }

  /** No loop behind this test gets barriers. */
  private static Value seemsToDiverge(Builder ir) {
    return ir.ult(Environment.THREAD_X.value(), ZERO);
  }

  /** For a kernel with such a loop around a barrier, PoCL turns to its other, sound way. */
  private static void loopWithTwoExits(Builder ir) {
    Block loop = ir.function().newBlock();
    Block second = ir.function().newBlock();
    Block after = ir.function().newBlock();
    ir.jump(loop);
    ir.continueIn(loop);
    ir.branch(poll(ir), second, after);
    ir.continueIn(second);
    ir.branch(poll(ir), loop, after);
    ir.continueIn(after);
  }

  private static Value poll(Builder ir) {
    ir.barrier(0);
    return ir.ne(ir.access(Op.VOLATILE_LOAD, Type.I32, null, Address.global(Value.i64(0))), 0);
  }
}
