package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.List;

/** Logic and shifts. */
final class Logic {
  private static final String BITS = "(.b16|.b32|.b64)";
  private static final String TYPE = "(.pred|.b16|.b32|.b64)";

  static void define(Forms forms) {
    forms.pure("and" + TYPE, "=T, T, T", site -> site.out(0, site.ir.and(site.in(1), site.in(2))));
    forms.pure("or" + TYPE, "=T, T, T", site -> site.out(0, site.ir.or(site.in(1), site.in(2))));
    forms.pure("xor" + TYPE, "=T, T, T", site -> site.out(0, site.ir.xor(site.in(1), site.in(2))));
    forms.pure("not" + TYPE, "=T, T", site -> site.out(0, site.ir.not(site.in(1))));
    forms.pure("cnot" + BITS, "=T, T", Logic::isZero);
    forms.pure("lop3.b32", "=T_, T, T, T, #", site -> site.out(0, lookUp(site))).since(50);
    forms.pure("lop3(.and|.or).b32", "=T_|pred, T, T, T, #, pred", Logic::lookUpAndTest).since(70);
    forms.pure("shf(.l|.r)(.clamp|.wrap).b32", "=T, T, T, u32", Logic::funnel).since(32);
    forms.pure("shl" + BITS, "=T, T, u32", Logic::shiftLeft);
    forms.pure(
        "shr(.b16|.b32|.b64|.u16|.u32|.u64|.s16|.s32|.s64)", "=T, T, u32", Logic::shiftRight);
  }

  private static void isZero(Site site) {
    Value a = site.in(1);
    site.out(0, site.ir.oneIf(site.ir.eq(a, 0), a.type()));
  }

  private static void lookUpAndTest(Site site) {
    if (!(site.argument(0) instanceof Argument.Pair)) {
      throw site.invalidOperand(0, "`{}` also writes a predicate, as in `d|p`", site.mnemonic());
    }
    Value result = lookUp(site);
    Value test = Predicates.combined(site, site.ir.ne(result, 0), 5);
    site.out(0, result);
    site.outSecond(0, () -> test);
  }

  private static Value lookUp(Site site) {
    return tabulated(site.ir, (int) site.immediate(4), List.of(site.in(1), site.in(2), site.in(3)));
  }

  /** The function of {@code inputs} that has this truth table, by cases on the first of them. */
  private static Value tabulated(Builder ir, int table, List<Value> inputs) {
    if (inputs.isEmpty()) {
      return Value.i32(-(table & 1));
    }
    Value first = inputs.getFirst();
    List<Value> rest = inputs.subList(1, inputs.size());
    int rows = 1 << rest.size();
    int always = (1 << rows) - 1;
    int ifClear = table & always;
    int ifSet = (table >> rows) & always;
    Value low = tabulated(ir, ifClear, rest);
    if (ifSet == ifClear) {
      return low;
    }
    if (ifSet == (ifClear ^ always)) {
      return ir.xor(first, low);
    }
    if (ifSet == always) {
      return ir.or(first, low);
    }
    return Bits.blend(ir, first, tabulated(ir, ifSet, rest), low);
  }

  private static void funnel(Site site) {
    Builder ir = site.ir;
    Value low = site.in(1);
    Value high = site.in(2);
    Value amount =
        site.has("wrap") ? ir.and(site.in(3), 31) : ir.min(site.in(3), Value.i32(32), false);
    if (low == high) {
      site.out(
          0, ir.apply(Op.ROTATE_LEFT, low, ir.and(site.has("l") ? amount : ir.sub(0, amount), 31)));
      return;
    }
    Value up = site.has("l") ? amount : ir.sub(32, amount);
    Value down = site.has("l") ? ir.sub(32, amount) : amount;
    site.out(0, ir.or(Bits.shiftLeft(ir, high, up), Bits.shiftRight(ir, low, down, false)));
  }

  private static void shiftLeft(Site site) {
    site.out(0, Bits.shiftLeft(site.ir, site.in(1), site.in(2)));
  }

  private static void shiftRight(Site site) {
    site.out(0, Bits.shiftRight(site.ir, site.in(1), site.in(2), site.type().isSigned()));
  }

  private Logic() {}
}
