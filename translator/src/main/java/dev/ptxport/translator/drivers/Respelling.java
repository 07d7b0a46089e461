package dev.ptxport.translator.drivers;

import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;

/** Applies what a profile's drivers need to a kernel whose threads are work-items. */
public final class Respelling {
  /** In instructions. Longer vectors make Intel's compiler several times slower on more. */
  private static final int MOST_IN_WARPS = 1000;

  private final Profile profile;
  private final WorkItemLoops workItemLoops;

  public Respelling(CallGraph graph, Profile profile) {
    this.profile = profile;
    workItemLoops = new WorkItemLoops(graph);
  }

  /**
   * Tells whether the kernel now uses sub-group operations, as it did before if it is {@code
   * inSubgroups}.
   */
  public boolean apply(Function kernel, boolean inSubgroups) {
    if (profile == Profile.PORTABLE) {
      boolean regrouped = ElementIndexing.run(kernel, Lanes.UNKNOWN);
      SharedBases.renewInLoops(kernel);
      // Last, since it also brings the summary up to date with the new bases.
      workItemLoops.avoidIn(kernel);
      return regrouped;
    }
    Lanes lanes = inSubgroups || prefersWarps(kernel) ? Lanes.WARP : Lanes.VECTOR;
    boolean regrouped = ElementIndexing.run(kernel, lanes);
    SlowPaths.makeSkippable(kernel);
    InteriorTests.hide(kernel);
    return inSubgroups || regrouped;
  }

  /**
   * Whether a kernel that is not bound yet is better off in sub-groups of 32. One that counts only
   * in x has no use for narrower ones, and the longer vectors hide a CPU's latencies. But Intel's
   * compiler may repeat a callee for each lane.
   */
  public boolean prefersWarps(Function kernel) {
    return profile == Profile.SUBGROUP32
        && kernel.summary().size() <= MOST_IN_WARPS
        && !kernel.summary().environment().contains(Environment.THREAD_Y)
        && kernel.summary().callees().stream().allMatch(callee -> callee.is(Function.Trait.PURE));
  }
}
