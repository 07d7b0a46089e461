package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;

/**
 * Extended-precision arithmetic. As on the hardware, {@code a - b} is {@code a + ~b + 1}, so that a
 * borrow is a clear flag. Only a chain that mixes additions and subtractions can tell.
 */
final class CarryChains {
  static void define(Forms forms) {
    defineSums(forms, "(.u32|.s32)", 0);
    defineSums(forms, "(.u64|.s64)", 20);
    String types = "(.u32|.s32|.u64|.s64)";
    forms
        .pure("mad(.lo|.hi).cc" + types, "=T, T, T, T", site -> multiplyAdd(site, Value.FALSE))
        .since(20);
    forms
        .pure("madc(.lo|.hi){.cc}" + types, "=T, T, T, T", site -> multiplyAdd(site, site.carry()))
        .since(20);
  }

  private static void defineSums(Forms forms, String type, int oldest) {
    String operands = "=T, T, T";
    forms.pure("add.cc" + type, operands, site -> add(site, Value.FALSE)).since(oldest);
    forms.pure("addc{.cc}" + type, operands, site -> add(site, site.carry())).since(oldest);
    forms.pure("sub.cc" + type, operands, site -> subtract(site, Value.TRUE)).since(oldest);
    forms.pure("subc{.cc}" + type, operands, site -> subtract(site, site.carry())).since(oldest);
  }

  private static void add(Site site, Value carry) {
    sum(site, site.in(1), site.in(2), carry);
  }

  private static void subtract(Site site, Value carry) {
    sum(site, site.in(1), site.ir.not(site.in(2)), carry);
  }

  private static void multiplyAdd(Site site, Value carry) {
    sum(site, IntegerProducts.half(site), site.in(3), carry);
  }

  private static void sum(Site site, Value a, Value b, Value carry) {
    Builder ir = site.ir;
    Value partial = ir.add(a, b);
    Value sum = ir.add(partial, ir.oneIf(carry, a.type()));
    site.out(0, sum);
    if (site.has("cc")) {
      site.setCarry(ir.or(ir.ult(partial, a), ir.and(carry, ir.eq(sum, 0))));
    }
  }

  private CarryChains() {}
}
