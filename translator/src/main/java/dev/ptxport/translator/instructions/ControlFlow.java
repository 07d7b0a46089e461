package dev.ptxport.translator.instructions;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.lower.CallSite;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;

/** Branches, calls, and the ways for a thread to end. */
final class ControlFlow {
  static void define(Forms forms) {
    forms.branch(
        "bra{.uni}", "label", site -> leaveFor(site, ((Argument.Target) site.argument(0)).block()));
    forms.branch("ret{.uni}", "", site -> leaveFor(site, site.frame().exit()));
    forms.effect("brx.idx{.uni}", "u32, any", ControlFlow::branchByIndex).since(30);
    forms.effect("call{.uni}", "any, any?, any?, any?", CallSite::lower);
    forms.effect("exit", "", site -> end(site.ir, site.ir::exit));
    forms.effect("trap", "", ControlFlow::trap);
    // With no debugger attached, a breakpoint ends the kernel.
    forms.effect("brkpt", "", ControlFlow::trap);
  }

  private static void leaveFor(Site site, Block target) {
    Block next = site.ir.function().newBlock();
    site.ir.branch(site.guard(), target, next);
    site.ir.continueIn(next);
  }

  private static void branchByIndex(Site site) {
    Binding.BranchTable table = site.branchTable(1);
    site.ir.set(table.index(), site.in(0));
    end(site.ir, () -> site.ir.jump(table.dispatch()));
  }

  private static void trap(Site site) {
    end(site.ir, () -> site.ir.trap(ControlBlock.Trap.TRAP));
  }

  /** Whatever follows a terminator goes to a block that nothing reaches. */
  private static void end(Builder ir, Runnable terminator) {
    terminator.run();
    ir.continueIn(ir.function().newBlock());
  }

  private ControlFlow() {}
}
