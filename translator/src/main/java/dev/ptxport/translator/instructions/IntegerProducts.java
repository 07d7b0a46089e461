package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;

/** Integer multiplication, with or without an addend, and dot products. */
final class IntegerProducts {
  private static final String WORD = "(.u32|.s32)";
  private static final String NARROW = "(.u16|.u32|.s16|.s32)";
  private static final String BINARY = "=T, T, T";
  private static final String TERNARY = "=T, T, T, T";

  static void define(Forms forms) {
    String halves = "(.lo|.hi)" + IntegerArithmetic.TYPE;
    forms.pure("mul" + halves, BINARY, site -> site.out(0, half(site)));
    forms.pure("mul.wide" + NARROW, "=2T, T, T", site -> site.out(0, whole(site)));
    forms.pure("mad" + halves, TERNARY, site -> accumulate(site, half(site)));
    forms.pure("mad.wide" + NARROW, "=2T, T, T, 2T", site -> accumulate(site, whole(site)));
    forms.pure("mad.hi.sat.s32", TERNARY, site -> saturate(site, half(site)));
    forms.pure("mul24(.lo|.hi)" + WORD, BINARY, site -> site.out(0, of24Bits(site)));
    forms.pure("mad24(.lo|.hi)" + WORD, TERNARY, site -> accumulate(site, of24Bits(site)));
    forms.pure("mad24.hi.sat.s32", TERNARY, site -> saturate(site, of24Bits(site)));
    forms.pure("dp4a" + WORD + WORD, "=T, T, U, T", site -> dot(site, 4)).since(61);
    forms.pure("dp2a(.lo|.hi)" + WORD + WORD, "=T, T, U, T", site -> dot(site, 2)).since(61);
  }

  /** The {@code .lo} or {@code .hi} half of the product of operands 1 and 2. */
  static Value half(Site site) {
    Builder ir = site.ir;
    if (site.has("lo")) {
      return ir.mul(site.in(1), site.in(2));
    }
    return site.type().bits() < Long.SIZE
        ? ir.highHalf(whole(site))
        : ir.apply(site.type().isSigned() ? Op.SMUL_HIGH : Op.UMUL_HIGH, site.in(1), site.in(2));
  }

  private static Value whole(Site site) {
    return widening(site, site.in(1), site.in(2));
  }

  private static Value widening(Site site, Value a, Value b) {
    Builder ir = site.ir;
    Type wide = Type.integer(2 * site.type().bits());
    boolean signed = site.type().isSigned();
    return ir.mul(ir.resize(a, wide, signed), ir.resize(b, wide, signed));
  }

  private static Value of24Bits(Site site) {
    Builder ir = site.ir;
    Value a = Bits.part(ir, site.in(1), 0, 24, site.type().isSigned());
    Value b = Bits.part(ir, site.in(2), 0, 24, site.type().isSigned());
    return site.has("lo") ? ir.mul(a, b) : ir.lowHalf(ir.lshr(widening(site, a, b), 16));
  }

  private static void accumulate(Site site, Value product) {
    site.out(0, site.ir.add(product, site.in(3)));
  }

  private static void saturate(Site site, Value product) {
    site.out(0, IntegerArithmetic.saturated(site.ir, Op.ADD, product, site.in(3)));
  }

  private static void dot(Site site, int terms) {
    Builder ir = site.ir;
    Value a = site.in(1);
    Value b = site.in(2);
    int firstByte = site.has("hi") ? 2 : 0;
    Value sum = site.in(3);
    for (int i = 0; i < terms; i++) {
      Value left = Bits.part(ir, a, i, Integer.SIZE / terms, site.type(0).isSigned());
      Value right = Bits.part(ir, b, firstByte + i, Byte.SIZE, site.type(1).isSigned());
      sum = ir.add(sum, ir.mul(left, right));
    }
    site.out(0, sum);
  }

  private IntegerProducts() {}
}
