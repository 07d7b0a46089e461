package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.List;

/** {@code bar} and {@code barrier}. */
final class Barriers {
  private static final int BARRIERS = 16;

  static void define(Forms forms) {
    for (String opcode : List.of("bar{.cta}", "barrier{.cta}")) {
      String aligned = opcode.startsWith("barrier") ? "{.aligned}" : "";
      forms
          .effect(opcode + ".sync" + aligned, "u32, u32?", Barriers::sync)
          .since(aligned.isEmpty() ? 0 : 30);
      int oldest = aligned.isEmpty() ? 20 : 30;
      forms
          .effect(
              opcode + ".arrive" + aligned,
              "u32, u32",
              site -> arrive(site, Builder.Arrival.CONTINUE, 0, true, Value.FALSE))
          .since(oldest);
      for (String count : List.of("", "u32, ")) {
        forms
            .effect(
                opcode + ".red.popc" + aligned + ".u32",
                "=u32, u32, " + count + "pred",
                Barriers::reduce)
            .since(oldest);
        forms
            .effect(
                opcode + ".red(.and|.or)" + aligned + ".pred",
                "=pred, u32, " + count + "pred",
                Barriers::reduce)
            .since(oldest);
      }
    }
    forms.effect("bar.warp.sync", "u32", site -> site.ir.gather(site.in(0), List.of())).since(30);
    forms.refuse(Unsupported.CLUSTERS, "barrier.cluster");
  }

  private static void sync(Site site) {
    Value number = number(site, 0);
    if (site.operandCount() == 1 && number.isConstant()) {
      site.ir.barrier((int) number.immediate());
    } else {
      arrive(site, Builder.Arrival.WAIT, 0, site.operandCount() > 1, Value.FALSE);
    }
  }

  private static void reduce(Site site) {
    Builder ir = site.ir;
    Value votes =
        arrive(
            site,
            Builder.Arrival.WAIT,
            1,
            site.operandCount() > 3,
            site.in(site.operandCount() - 1));
    Value ayes = ir.and(votes, 0xffff);
    site.out(
        0,
        site.has("popc") ? ayes : site.has("or") ? ir.ne(ayes, 0) : ir.eq(ir.lshr(votes, 16), 0));
  }

  private static Value arrive(
      Site site, Builder.Arrival arrival, int operand, boolean counted, Value vote) {
    if (counted
        && site.argument(operand + 1) instanceof Argument.Constant(long threads)
        && threads % 32 != 0) {
      throw site.invalidOperand(
          operand + 1, "the count of threads must be a multiple of 32, found {}", threads);
    }
    return site.ir.namedBarrier(
        arrival, number(site, operand), counted ? site.in(operand + 1) : Value.i32(0), vote);
  }

  private static Value number(Site site, int operand) {
    if (site.argument(operand) instanceof Argument.Constant(long number)
        && Long.compareUnsigned(number, BARRIERS) >= 0) {
      throw site.invalidOperand(operand, "barriers are numbered 0 to 15, found {}", number);
    }
    return site.ir.and(site.in(operand), BARRIERS - 1);
  }

  private Barriers() {}
}
