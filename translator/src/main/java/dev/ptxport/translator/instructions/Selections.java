package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;

/** {@code selp} and {@code slct}, which copy the bits that they choose. */
final class Selections {
  private static final String TYPE = "(.b16|.b32|.b64|.u16|.u32|.u64|.s16|.s32|.s64|.f32|.f64)";

  static void define(Forms forms) {
    forms.pure("selp" + TYPE, "=T, T, T, pred", site -> choose(site, site.in(3)));
    forms.pure("slct" + TYPE + ".s32", "=T, T, T, U", Selections::byInteger);
    forms.pure("slct{.ftz}" + TYPE + ".f32", "=T, T, T, U", Selections::byFloat);
  }

  private static void byInteger(Site site) {
    choose(site, site.ir.compare(Op.SLE, Value.i32(0), site.in(3)));
  }

  /** A negative subnormal that is flushed counts as zero. */
  private static void byFloat(Site site) {
    boolean flushes = FloatModifiers.flushes(site);
    Value lowest = Value.real(Type.F32, flushes ? -Math.nextDown(Float.MIN_NORMAL) : 0);
    choose(site, site.ir.compare(Op.FLE, lowest, site.in(3)));
  }

  private static void choose(Site site, Value condition) {
    site.out(0, site.ir.select(condition, site.in(1), site.in(2)));
  }

  private Selections() {}
}
