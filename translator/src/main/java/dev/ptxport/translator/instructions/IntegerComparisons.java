package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;

/** {@code set} and {@code setp} on integers. */
final class IntegerComparisons {
  static final String RELATIONS = ".eq|.ne|.lt|.le|.gt|.ge";

  static void define(Forms forms) {
    define(forms, "(.eq|.ne)", "(.b16|.b32|.b64)");
    define(forms, "(" + RELATIONS + ")", "(.s16|.s32|.s64)");
    define(forms, "(" + RELATIONS + "|.lo|.ls|.hi|.hs)", "(.u16|.u32|.u64)");
  }

  private static void define(Forms forms, String relation, String type) {
    Predicates.define(
        forms, "setp" + relation + type, "=pred_|pred_, T, T", 0, IntegerComparisons::setp);
    Predicates.define(
        forms,
        "set" + relation + "(.u32|.s32|.f32)" + type,
        "=T, U, U",
        0,
        IntegerComparisons::set);
    Predicates.define(
        forms, "set" + relation + ".f16" + type, "=T, U, U", 53, IntegerComparisons::set);
    Predicates.define(
        forms, "set" + relation + ".bf16" + type, "=T, U, U", 90, IntegerComparisons::set);
  }

  /** Whether the relation that the mnemonic names holds between {@code a} and {@code b}. */
  static Value holds(Site site, Value a, Value b, boolean signed) {
    Op less = signed ? Op.SLT : Op.ULT;
    Op atMost = signed ? Op.SLE : Op.ULE;
    for (String modifier : site.mnemonic().modifiers()) {
      Value outcome =
          switch (modifier) {
            case "eq" -> site.ir.eq(a, b);
            case "ne" -> site.ir.ne(a, b);
            case "lt", "lo" -> site.ir.compare(less, a, b);
            case "le", "ls" -> site.ir.compare(atMost, a, b);
            case "gt", "hi" -> site.ir.compare(less, b, a);
            case "ge", "hs" -> site.ir.compare(atMost, b, a);
            default -> null;
          };
      if (outcome != null) {
        return outcome;
      }
    }
    throw new IllegalStateException(site.mnemonic() + " names no relation");
  }

  private static void setp(Site site) {
    Predicates.setp(site, holds(site, site.in(1), site.in(2), site.type().isSigned()));
  }

  private static void set(Site site) {
    Value outcome = holds(site, site.in(1), site.in(2), site.type(1).isSigned());
    site.out(0, Predicates.truth(site, outcome, site.type()));
  }

  private IntegerComparisons() {}
}
