package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.syntax.PtxType;

/** {@code cvt} from integers to integers. */
final class IntegerConversions {
  static final String INTEGER = "(.u8|.u16|.u32|.u64|.s8|.s16|.s32|.s64)";

  static void define(Forms forms) {
    forms.pure("cvt{.sat}" + INTEGER + INTEGER, "=~T, %~U", IntegerConversions::convert);
    forms.pure("cvt.pack.sat(.u16|.s16).s32", "=~u32, ~U, ~U", IntegerConversions::pack).since(72);
    forms
        .pure(
            "cvt.pack.sat(.u2|.s2|.u4|.s4|.u8|.s8).s32.b32",
            "=~u32, ~U, ~U, ~V",
            IntegerConversions::pack)
        .since(72)
        .since(75, "u2", "s2", "u4", "s4");
  }

  /** Clamps {@code value} to the range of an integer of {@code bits} bits. */
  static Value clamp(Builder ir, Value value, boolean signed, int bits, boolean toSigned) {
    int width = value.type().bits();
    int digits = toSigned ? bits - 1 : bits;
    Value result = value;
    if (signed && !(toSigned && bits >= width)) {
      result = ir.max(result, Builder.like(value, toSigned ? -1L << digits : 0), true);
    }
    if (digits < (signed ? width - 1 : width)) {
      result = ir.min(result, Builder.like(value, (1L << digits) - 1), signed);
    }
    return result;
  }

  private static void convert(Site site) {
    PtxType to = site.type(0);
    PtxType from = site.type(1);
    Value value = site.in(1);
    if (site.has("sat")) {
      if (holdsAll(to, from)) {
        throw site.invalid("`.sat` does not apply, since {} holds every {}", to, from)
            .help("remove `.sat`");
      }
      value = clamp(site.ir, value, from.isSigned(), to.bits(), to.isSigned());
    }
    site.out(0, site.ir.resize(value, Type.integer(to.bits()), from.isSigned()));
  }

  private static boolean holdsAll(PtxType to, PtxType from) {
    return to == from || (to.bits() > from.bits() && (to.isSigned() || !from.isSigned()));
  }

  private static void pack(Site site) {
    Builder ir = site.ir;
    PtxType to = site.type();
    boolean signed = to.isSigned() || to == PtxType.S4 || to == PtxType.S2;
    Value packed = site.operandCount() > 3 ? site.in(3) : Value.i32(0);
    for (int operand = 1; operand <= 2; operand++) {
      Value field = clamp(ir, site.in(operand), true, to.bits(), signed);
      packed = ir.or(ir.shl(packed, to.bits()), ir.and(field, (1L << to.bits()) - 1));
    }
    site.out(0, packed);
  }

  private IntegerConversions() {}
}
