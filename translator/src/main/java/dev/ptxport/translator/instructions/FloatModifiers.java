package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.Floats;

/** What the modifiers that floating-point instructions share ask for. */
final class FloatModifiers {
  static final String ROUNDING = "(.rn|.rz|.rm|.rp)";
  static final String OPTIONAL_ROUNDING = "{.rn|.rz|.rm|.rp}";

  static Rounding rounding(Site site) {
    if (site.has("rn")) {
      return Rounding.NEAREST_EVEN;
    }
    if (site.has("rz") || site.has("rzi")) {
      return Rounding.TOWARD_ZERO;
    }
    if (site.has("rm") || site.has("rmi")) {
      return Rounding.DOWN;
    }
    return site.has("rp") || site.has("rpi") ? Rounding.UP : Rounding.NEAREST_EVEN;
  }

  /** Whether {@code f32} subnormals count as zero, as they always do before {@code sm_20}. */
  static boolean flushes(Site site) {
    return site.has("ftz") || site.architecture() < 20;
  }

  static Value flushed(Site site, Value value) {
    return value.type() == Type.F32 && flushes(site) ? new Floats(site.ir).flush(value) : value;
  }

  /** A source operand as {@code .ftz} leaves it. */
  static Value source(Site site, int operand) {
    return flushed(site, site.in(operand));
  }

  /** A result as {@code .ftz} and {@code .sat} leave it. */
  static Value result(Site site, Value value) {
    Value flushed = flushed(site, value);
    return site.has("sat") ? new Floats(site.ir).saturate(flushed) : flushed;
  }

  private FloatModifiers() {}
}
