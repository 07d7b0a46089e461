package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.Floats;
import dev.ptxport.translator.numeric.NarrowFloat;
import dev.ptxport.translator.syntax.PtxType;

/** {@code set}, {@code setp} and {@code testp} on floating-point numbers of any size. */
final class FloatComparisons {
  private static final String RELATION =
      "(.eq|.ne|.lt|.le|.gt|.ge|.equ|.neu|.ltu|.leu|.gtu|.geu|.num|.nan)";

  static void define(Forms forms) {
    setp(forms, "{.ftz}.f32", "=pred_|pred_", 0);
    setp(forms, ".f64", "=pred_|pred_", 13);
    setp(forms, "{.ftz}.f16", "=pred_", 53);
    setp(forms, "{.ftz}.f16x2", "=pred_|pred_", 53);
    setp(forms, ".bf16", "=pred_", 90);
    setp(forms, ".bf16x2", "=pred_|pred_", 90);

    set(forms, "{.ftz}(.u32|.s32|.f32).f32", 0);
    set(forms, "(.u32|.s32|.f32).f64", 13);
    set(forms, "{.ftz}.f16(.f16|.f32)", 53);
    set(forms, ".f16.f64", 53);
    set(forms, "{.ftz}(.u16|.s16|.u32|.s32).f16", 53);
    set(forms, "{.ftz}(.f16x2|.u32|.s32).f16x2", 53);
    set(forms, ".bf16(.f16|.bf16|.f32|.f64)", 90);
    set(forms, "(.u16|.s16|.u32|.s32).bf16", 90);
    set(forms, "(.bf16x2|.u32|.s32).bf16x2", 90);

    forms
        .pure(
            "testp(.finite|.infinite|.number|.notanumber|.normal|.subnormal)(.f32|.f64)",
            "=pred, T",
            site -> site.out(0, hasProperty(site, site.in(1))))
        .since(20);
  }

  private static void setp(Forms forms, String type, String destination, int oldest) {
    Predicates.define(
        forms, "setp" + RELATION + type, destination + ", T, T", oldest, FloatComparisons::setp);
  }

  private static void set(Forms forms, String types, int oldest) {
    Predicates.define(forms, "set" + RELATION + types, "=T, U, U", oldest, FloatComparisons::set);
  }

  private static void setp(Site site) {
    PtxType type = site.type();
    if (isPair(type)) {
      Predicates.setp(site, outcome(site, type, 0), outcome(site, type, 1));
    } else {
      Predicates.setp(site, outcome(site, type, 0));
    }
  }

  private static void set(Site site) {
    PtxType source = site.type(1);
    if (!isPair(source)) {
      site.out(0, Predicates.truth(site, outcome(site, source, 0), site.type()));
      return;
    }
    PtxType element =
        switch (site.type()) {
          case F16X2 -> PtxType.F16;
          case BF16X2 -> PtxType.BF16;
          default -> PtxType.U16;
        };
    Value low = Predicates.truth(site, outcome(site, source, 0), element);
    site.out(0, site.ir.pack(low, Predicates.truth(site, outcome(site, source, 1), element)));
  }

  private static boolean isPair(PtxType type) {
    return type == PtxType.F16X2 || type == PtxType.BF16X2;
  }

  private static Value outcome(Site site, PtxType type, int lane) {
    Builder ir = site.ir;
    Value a = number(site, 1, type, lane);
    Value b = number(site, 2, type, lane);
    for (String modifier : site.mnemonic().modifiers()) {
      // An unordered relation is the complement of the opposite ordered one.
      Value outcome =
          switch (modifier) {
            case "eq" -> ir.compare(Op.FEQ, a, b);
            case "ne" -> ir.compare(Op.FNE, a, b);
            case "lt" -> ir.compare(Op.FLT, a, b);
            case "le" -> ir.compare(Op.FLE, a, b);
            case "gt" -> ir.compare(Op.FLT, b, a);
            case "ge" -> ir.compare(Op.FLE, b, a);
            case "equ" -> ir.not(ir.compare(Op.FNE, a, b));
            case "neu" -> ir.not(ir.compare(Op.FEQ, a, b));
            case "ltu" -> ir.not(ir.compare(Op.FLE, b, a));
            case "leu" -> ir.not(ir.compare(Op.FLT, b, a));
            case "gtu" -> ir.not(ir.compare(Op.FLE, a, b));
            case "geu" -> ir.not(ir.compare(Op.FLT, a, b));
            case "num" -> ir.not(new Floats(ir).eitherIsNan(a, b));
            case "nan" -> new Floats(ir).eitherIsNan(a, b);
            default -> null;
          };
      if (outcome != null) {
        return outcome;
      }
    }
    throw new IllegalStateException(site.mnemonic() + " names no relation");
  }

  private static Value number(Site site, int operand, PtxType type, int lane) {
    NarrowFloat format = NarrowFloat.find(type);
    if (format == null) {
      return FloatModifiers.source(site, operand);
    }
    Value bits = Halves.element(site.ir, site.in(operand), lane);
    return Halves.widen(site, format, Halves.flushed(site, site.ir, format, bits));
  }

  private static Value hasProperty(Site site, Value a) {
    Builder ir = site.ir;
    var floats = new Floats(ir);
    if (site.has("number") || site.has("notanumber")) {
      return site.has("number") ? ir.not(ir.isNan(a)) : ir.isNan(a);
    }
    if (site.has("infinite")) {
      return ir.compare(Op.FEQ, floats.abs(a), Floats.like(a, Double.POSITIVE_INFINITY));
    }
    if (site.has("finite")) {
      return floats.isFinite(a);
    }
    // The ISA counts zero as normal.
    Value subnormal = ir.and(floats.isTiny(a), ir.compare(Op.FNE, a, Floats.like(a, 0)));
    return site.has("subnormal") ? subnormal : ir.and(floats.isFinite(a), ir.not(subnormal));
  }

  private FloatComparisons() {}
}
