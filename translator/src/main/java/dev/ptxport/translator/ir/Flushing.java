package dev.ptxport.translator.ir;

/** How {@code .ftz} is spelled, so that it can be recognised too. */
public final class Flushing {
  /** Whether {@code a} is zero or subnormal. */
  public static Value isTiny(Builder ir, Value a) {
    return ir.compare(Op.FLT, ir.apply(Op.FABS, a), smallestNormal(a.type()));
  }

  /** Turns a subnormal into the zero of its sign, unless that has been done. */
  public static Value flush(Builder ir, Value a) {
    return original(a) != a
        ? a
        : ir.select(isTiny(ir, a), ir.apply(Op.FMUL, a, Builder.like(a, 0)), a);
  }

  /** What {@code a} is the {@link #flush} of, or else {@code a}. */
  public static Value original(Value a) {
    if (a.op() != Op.SELECT || a.operand(0).op() != Op.FLT || a.operand(1).op() != Op.FMUL) {
      return a;
    }
    Value original = a.operand(2);
    Value magnitude = a.operand(0).operand(0);
    boolean flushed =
        magnitude.op() == Op.FABS
            && magnitude.operand(0) == original
            && a.operand(0).operand(1).sameAs(smallestNormal(a.type()))
            && a.operand(1).operand(0) == original
            && a.operand(1).operand(1).isConstant(0);
    return flushed ? original : a;
  }

  private static Value smallestNormal(Type type) {
    return Value.real(type, type == Type.F32 ? Float.MIN_NORMAL : Double.MIN_NORMAL);
  }

  private Flushing() {}
}
