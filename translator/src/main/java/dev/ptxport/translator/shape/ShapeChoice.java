package dev.ptxport.translator.shape;

import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Summary;
import dev.ptxport.translator.ir.Value;
import java.util.Collections;
import java.util.Set;

/** Picks a kernel's shape, and gives the kernel that shape unless it is the resumable one. */
final class ShapeChoice {
  /**
   * Drivers keep private memory on a CPU thread's stack, once for each work-item. PoCL does so even
   * without a barrier, and the stack may have only 2 MiB for a block of 1024.
   */
  private static final long MOST_LOCAL_BYTES = 1 << 10;

  /** PoCL aligns those copies no further. */
  private static final int MOST_LOCAL_ALIGNMENT = 64;

  /** In instructions of routines. Beyond this, drivers take too long to build the kernel. */
  private static final int MOST_INLINED = 4000;

  private final Profile profile;
  private final Frames frames;
  private final long moduleLocalBytes;
  private final Set<Function> synchronizing;
  private final Set<Function> needingScheduler;
  private final Set<Function> irreducible;

  ShapeChoice(
      CallGraph graph,
      Set<Function> synchronizing,
      Frames frames,
      long moduleLocalBytes,
      Profile profile) {
    this.profile = profile;
    this.frames = frames;
    this.moduleLocalBytes = moduleLocalBytes;
    this.synchronizing = synchronizing;
    irreducible = graph.reaching(function -> function.is(Function.Trait.IRREDUCIBLE));
    needingScheduler =
        graph.reaching(function -> graph.isRecursive(function) || needsScheduler(function));
  }

  /** Synchronisation in a callee that was too large to inline is beyond the proof of uniformity. */
  private boolean needsScheduler(Function function) {
    Summary summary = function.summary();
    if (summary.has(Op.YIELD) || summary.environment().contains(Environment.STACK_LIMIT)) {
      return true;
    }
    if (function.is(Function.Trait.ROUTINE)) {
      return summary.has(Op.BARRIER) || summary.has(Op.NAMED_BARRIER);
    }
    return synchronizing.contains(function) && !function.is(Function.Trait.KERNEL);
  }

  Kernel.Shape apply(Function kernel) {
    boolean barriers = kernel.summary().has(Op.BARRIER) || kernel.summary().has(Op.NAMED_BARRIER);
    boolean warps =
        kernel.summary().has(NativeWarps::isWarpOperation)
            || !Collections.disjoint(synchronizing, kernel.summary().callees());
    // PoCL's compiler can crash on a kernel with irreducible flow, and Intel's leaves it without
    // SIMD lanes.
    if (needingScheduler.contains(kernel)
        || kernel.is(Function.Trait.IRREDUCIBLE)
        || !fitsPrivateMemory(frames.of(kernel))
        || (warps && !hasConvergentWarps(kernel))
        || (barriers && !alignBarriers(kernel, warps))) {
      return Kernel.Shape.RESUMABLE;
    }
    if (warps) {
      NativeWarps.rewrite(kernel, this::callsInWarps);
    }
    if (profile == Profile.PORTABLE) {
      StaleLoads.pin(kernel);
    }
    ElementIndexing.run(kernel, profile == Profile.SUBGROUP32, warps);
    return warps ? Kernel.Shape.SUBGROUP : Kernel.Shape.DIRECT;
  }

  private boolean fitsPrivateMemory(Frames.Layout layout) {
    return layout.depth() + moduleLocalBytes <= MOST_LOCAL_BYTES
        && layout.alignment() <= MOST_LOCAL_ALIGNMENT;
  }

  private boolean hasConvergentWarps(Function kernel) {
    return profile == Profile.SUBGROUP32
        && !irreducible.contains(kernel)
        && kernel
                .instructions()
                .filter(this::callsInWarps)
                .mapToLong(call -> call.callee().summary().size())
                .sum()
            <= MOST_INLINED
        && new Uniformity(
                kernel,
                Uniformity.Group.WARP,
                value -> NativeWarps.isWarpOperation(value.op()) || callsInWarps(value))
            .isProved();
  }

  private boolean callsInWarps(Value value) {
    return value.op() == Op.CALL && synchronizing.contains(value.callee());
  }

  /** Makes all work-items reach each barrier together, if that can be done. */
  private static boolean alignBarriers(Function kernel, boolean warps) {
    boolean hasNamed = kernel.summary().has(Op.NAMED_BARRIER);
    if (hasNamed && kernel.instructions().anyMatch(ShapeChoice::isPartialBarrier)) {
      return false;
    }
    var uniformity =
        new Uniformity(
            kernel,
            Uniformity.Group.BLOCK,
            value -> value.op() == Op.BARRIER || value.op() == Op.NAMED_BARRIER);
    if (!uniformity.isProved()) {
      return false;
    }
    var exits = new EarlyExits(kernel, uniformity);
    // A thread that only seems to have left would still count in a ballot.
    if (!exits.isAffordable() || (warps && !exits.areNone())) {
      return false;
    }
    if (hasNamed || !exits.areNone()) {
      exits.rewrite();
    }
    return true;
  }

  private static boolean isPartialBarrier(Value value) {
    return value.op() == Op.NAMED_BARRIER
        && (value.attachment() != Builder.Arrival.WAIT
            || !value.operand(0).isConstant()
            || !value.operand(1).isConstant(0));
  }
}
