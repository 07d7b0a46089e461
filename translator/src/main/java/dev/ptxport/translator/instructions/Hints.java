package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;

/** The instructions that steer only caches, counters and timing. */
final class Hints {
  private static final String PRIORITIES =
      "(.L2::evict_last|.L2::evict_normal|.L2::evict_first|.L2::evict_unchanged)"
          + "{.L2::evict_first|.L2::evict_unchanged}";
  private static final int LONGEST_SLEEP_NANOS = 1_000_000;
  private static final int EVENTS = 16;

  static void define(Forms forms) {
    forms.hint("prefetch{.global|.local}(.L1|.L2)", "[]").since(20);
    forms.hint("prefetch{.global}(.L2::evict_last|.L2::evict_normal)", "[]").since(80);
    forms.hint("prefetch{.const|.param}.tensormap", "[]").since(90);
    forms.hint("prefetchu.L1", "[]").since(20);
    forms.hint("applypriority{.global}.L2::evict_normal", "[], #128").since(80);
    // The old contents are as good an indeterminate value as any.
    forms.hint("discard{.global}.L2", "[], #128").since(80);

    forms
        .pure(
            "createpolicy.range{.global}" + PRIORITIES + ".b64",
            "=u64, [], u32, u32",
            Hints::policy)
        .since(80);
    forms
        .pure(
            "createpolicy.fractional" + PRIORITIES + ".b64", "=u64, f32?", Hints::fractionalPolicy)
        .since(80);
    forms.pure("createpolicy.cvt.L2.b64", "=u64, u64", Hints::policy).since(80);

    // A launch starts only when the one before it has finished.
    forms.hint("griddepcontrol(.launch_dependents|.wait)", "").since(90);
    forms.hint("pmevent", "#0..15");
    forms.pure("pmevent.mask", "#", Hints::checkEvents).since(20);
    forms.effect("nanosleep.u32", "T", Hints::sleep).since(70);
  }

  /** A policy is opaque, and nothing that takes one looks at it. */
  private static void policy(Site site) {
    site.out(0, Value.i64(0));
  }

  private static void fractionalPolicy(Site site) {
    if (site.operandCount() > 1 && site.argument(1) instanceof Argument.Constant(long bits)) {
      float fraction = Float.intBitsToFloat((int) bits);
      if (fraction <= 0 || fraction > 1) {
        throw site.invalidOperand(1, "a fraction is above 0 and at most 1, found {}", fraction);
      }
    }
    policy(site);
  }

  private static void checkEvents(Site site) {
    if (site.immediate(0) >>> EVENTS != 0) {
      throw site.invalidOperand(0, "a mask of events has 16 bits, found {}", site.immediate(0));
    }
  }

  private static void sleep(Site site) {
    Builder ir = site.ir;
    Value nanos = ir.min(site.in(0), Value.i32(LONGEST_SLEEP_NANOS), false);
    SpecialRegisters.advanceClock(ir, ir.wide(nanos));
  }

  private Hints() {}
}
