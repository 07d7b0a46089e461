package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.ir.Arithmetic.like;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.function.BinaryOperator;

/** Sums, quotients and extremes of integers. {@link IntegerProducts} has the rest. */
final class IntegerArithmetic {
  static final String TYPE = "(.u16|.u32|.u64|.s16|.s32|.s64)";
  private static final String SIGNED = "(.s16|.s32|.s64)";
  private static final String BINARY = "=T, T, T";

  static void define(Forms forms) {
    forms.pure("add" + TYPE, BINARY, site -> binary(site, Op.ADD));
    forms.pure("add.sat.s32", BINARY, site -> saturating(site, Op.ADD));
    forms.pure("add(.u16x2|.s16x2)", BINARY, site -> pairwise(site, site.ir::add)).since(90);
    forms.pure("sub" + TYPE, BINARY, site -> binary(site, Op.SUB));
    forms.pure("sub.sat.s32", BINARY, site -> saturating(site, Op.SUB));
    forms.pure("sad" + TYPE, "=T, T, T, T", IntegerArithmetic::addDistance);
    forms.pure("div" + TYPE, BINARY, site -> divide(site, Op.SDIV, Op.UDIV));
    forms.pure("rem" + TYPE, BINARY, site -> divide(site, Op.SREM, Op.UREM));
    forms.pure("abs" + SIGNED, "=T, T", site -> site.out(0, Bits.abs(site.ir, site.in(1))));
    forms.pure("neg" + SIGNED, "=T, T", site -> site.out(0, site.ir.sub(0, site.in(1))));
    defineExtreme(forms, "min", Op.SMIN, Op.UMIN);
    defineExtreme(forms, "max", Op.SMAX, Op.UMAX);
  }

  private static void defineExtreme(Forms forms, String opcode, Op signed, Op unsigned) {
    forms.pure(
        opcode + TYPE, BINARY, site -> binary(site, site.type().isSigned() ? signed : unsigned));
    forms
        .pure(
            opcode + ".relu.s32",
            BINARY,
            site -> site.out(0, rectified(site, signed, site.in(1), site.in(2))))
        .since(90);
    forms
        .pure(
            opcode + ".u16x2",
            BINARY,
            site -> pairwise(site, (a, b) -> site.ir.apply(unsigned, a, b)))
        .since(90);
    forms
        .pure(
            opcode + "{.relu}.s16x2",
            BINARY,
            site -> pairwise(site, (a, b) -> rectified(site, signed, a, b)))
        .since(90);
  }

  /** {@code a op b}, for 32-bit operands, limited to the range of {@code .s32}. */
  static Value saturated(Builder ir, Op op, Value a, Value b) {
    Value exact = ir.apply(op, ir.resize(a, Type.I64, true), ir.resize(b, Type.I64, true));
    return ir.lowHalf(Bits.saturate(ir, exact, Integer.SIZE, true));
  }

  private static void binary(Site site, Op op) {
    site.out(0, site.ir.apply(op, site.in(1), site.in(2)));
  }

  private static void saturating(Site site, Op op) {
    site.out(0, saturated(site.ir, op, site.in(1), site.in(2)));
  }

  private static void pairwise(Site site, BinaryOperator<Value> operation) {
    Builder ir = site.ir;
    Value a = site.in(1);
    Value b = site.in(2);
    site.out(
        0,
        ir.pack(
            operation.apply(ir.lowHalf(a), ir.lowHalf(b)),
            operation.apply(ir.highHalf(a), ir.highHalf(b))));
  }

  private static Value rectified(Site site, Op op, Value a, Value b) {
    Value extreme = site.ir.apply(op, a, b);
    return site.has("relu") ? site.ir.max(extreme, like(a, 0), true) : extreme;
  }

  private static void addDistance(Site site) {
    Builder ir = site.ir;
    boolean signed = site.type().isSigned();
    Value a = site.in(1);
    Value b = site.in(2);
    site.out(0, ir.add(site.in(3), ir.sub(ir.max(a, b, signed), ir.min(a, b, signed))));
  }

  /**
   * A CPU faults on a zero divisor and on {@code MIN / -1}, so both divide by 1. That wraps the
   * second as a GPU does, and the first, which PTX leaves open, gives all ones.
   */
  private static void divide(Site site, Op signed, Op unsigned) {
    Builder ir = site.ir;
    Value a = site.in(1);
    Value b = site.in(2);
    Value byZero = ir.eq(b, 0);
    Value faults = byZero;
    if (site.type().isSigned()) {
      faults = ir.or(byZero, ir.and(ir.eq(b, -1), ir.eq(a, 1L << (a.type().bits() - 1))));
    }
    Value result =
        ir.apply(site.type().isSigned() ? signed : unsigned, a, ir.select(faults, like(b, 1), b));
    site.out(0, ir.select(byZero, like(a, -1), result));
  }

  private IntegerArithmetic() {}
}
