package dev.ptxport.translator.ir;

import org.jspecify.annotations.Nullable;

/**
 * Algebraic identities, applied to each instruction as it is built.
 *
 * <p>Sums are kept as {@code window + (rest + constant)}, where the window is that of shared or
 * local memory. An access through such a sum then shows its address space and its displacement.
 */
final class Simplifier {
  private static final int DEEPEST_OFFSET = 3;

  /** Returns a simpler value, which may be newly built, or null if {@code value} should stand. */
  static @Nullable Value simplify(Builder ir, Value value) {
    Op op = value.op();
    if (!op.isPure()) {
      return op.accessesMemory() ? access(ir, value) : null;
    }
    if (value.operandCount() == 0) {
      return null;
    }
    Value a = value.operand(0);
    if (op == Op.SELECT) {
      return select(ir, value, a, value.operand(1), value.operand(2));
    }
    Value b = value.operand(value.operandCount() > 1 ? 1 : 0);
    if (a.isConstant() && b.isConstant() && value.operand(value.operandCount() - 1).isConstant()) {
      return ConstantFolder.fold(value);
    }
    if (op.isCommutative() && a.isConstant()) {
      return ir.emit(value.with(b, a));
    }
    Type type = value.type();
    return switch (op) {
      case ADD -> add(ir, a, b);
      case SUB -> subtract(ir, a, b);
      case MUL -> b.isConstant(1) ? a : b.isConstant(0) ? b : null;
      case SDIV, UDIV, SREM, UREM -> divide(ir, op, a, b);
      case AND -> b.isConstant(-1) || a == b ? a : b.isConstant(0) ? b : null;
      case OR -> b.isConstant(-1) ? b : b.isConstant(0) || a == b ? a : orIntoSlot(ir, a, b);
      case XOR -> exclusiveOr(ir, a, b);
      case SHL, LSHR, ASHR, ROTATE_LEFT -> b.isConstant(0) || a.isConstant(0) ? a : null;
      case ULE -> isLane(a) && b.isConstant(31) ? Value.TRUE : null;
      case EQ, NE -> equality(ir, op == Op.EQ, a, b);
      case BITCAST -> a.op() == Op.BITCAST ? ir.bitcast(a.operand(0), type) : null;
      case TRUNCATE -> truncate(ir, a, type);
      case ZERO_EXTEND -> a.op() == Op.ZERO_EXTEND ? ir.resize(a.operand(0), type, false) : null;
      case SIGN_EXTEND ->
          isExtension(a) ? ir.resize(a.operand(0), type, a.op() == Op.SIGN_EXTEND) : null;
      case HIGH_HALF -> a.op() == Op.PACK ? a.operand(1) : null;
      case PACK -> pack(ir, a, b, type);
      default -> null;
    };
  }

  private static @Nullable Value add(Builder ir, Value a, Value b) {
    if (b.isConstant(0)) {
      return a;
    }
    if (a.isWindow()) {
      return null;
    }
    if (isInWindow(a) && isOffset(b, DEEPEST_OFFSET)) {
      return ir.add(a.operand(0), ir.add(a.operand(1), b));
    }
    if (b.isWindow() || (isInWindow(b) && isOffset(a, DEEPEST_OFFSET))) {
      return ir.add(b, a);
    }
    if (b.isConstant() && addsConstant(a)) {
      return ir.add(a.operand(0), a.operand(1).immediate() + b.immediate());
    }
    return null;
  }

  private static @Nullable Value subtract(Builder ir, Value a, Value b) {
    if (b.isConstant()) {
      return ir.add(a, -b.immediate());
    }
    if (a == b) {
      return Value.constant(a.type(), 0);
    }
    return a.op() == Op.ADD && a.operand(0) == b ? a.operand(1) : null;
  }

  /** Compilers leave these when they divide by {@code WARP_SZ}, which they do not know. */
  private static @Nullable Value divide(Builder ir, Op op, Value a, Value b) {
    boolean unsigned = op == Op.UDIV || op == Op.UREM;
    if (!b.isConstant()
        || b.signed() <= 0
        || Long.bitCount(b.immediate()) != 1
        || !(unsigned || b.isConstant(1) || a.is(Environment.THREAD_X))) {
      return null;
    }
    return op == Op.UDIV || op == Op.SDIV
        ? ir.lshr(a, Long.numberOfTrailingZeros(b.immediate()))
        : ir.and(a, b.immediate() - 1);
  }

  /** Compilers set the low bits of an aligned frame address with {@code or}. */
  private static @Nullable Value orIntoSlot(Builder ir, Value a, Value b) {
    if (!b.isConstant()) {
      return null;
    }
    Value offset = isInWindow(a) ? a.operand(1) : a;
    long displacement = addsConstant(offset) ? offset.operand(1).immediate() : 0;
    Value root = addsConstant(offset) ? offset.operand(0) : offset;
    boolean disjoint =
        root.attachment() instanceof Slot slot
            && b.immediate() >= 0
            && b.immediate() < slot.alignment()
            && (displacement & b.immediate()) == 0;
    return disjoint ? ir.add(a, b) : null;
  }

  private static @Nullable Value exclusiveOr(Builder ir, Value a, Value b) {
    if (b.isConstant(0)) {
      return a;
    }
    if (a == b) {
      return Value.constant(a.type(), 0);
    }
    if (b.isConstant() && a.op() == Op.XOR && a.operand(1).isConstant()) {
      return ir.xor(a.operand(0), a.operand(1).immediate() ^ b.immediate());
    }
    return null;
  }

  private static @Nullable Value equality(Builder ir, boolean equal, Value a, Value b) {
    if (a == b) {
      return Value.bool(equal);
    }
    // A predicate that went through an integer.
    if (b.isConstant()
        && a.op() == Op.SELECT
        && a.operand(1).isConstant()
        && a.operand(2).isConstant()) {
      return ir.select(
          a.operand(0),
          Value.bool(a.operand(1).sameAs(b) == equal),
          Value.bool(a.operand(2).sameAs(b) == equal));
    }
    return null;
  }

  private static @Nullable Value select(
      Builder ir, Value value, Value condition, Value a, Value b) {
    if (condition.isConstant()) {
      return condition.isConstant(0) ? b : a;
    }
    if (a.sameAs(b)) {
      return a;
    }
    if (isNegation(condition)) {
      return ir.select(condition.operand(0), b, a);
    }
    if (value.type() == Type.BOOL && a.isConstant() && b.isConstant()) {
      return a.isConstant(0) ? ir.not(condition) : condition;
    }
    if (isInWindow(a) && isInWindow(b) && a.operand(0) == b.operand(0)) {
      return ir.add(a.operand(0), ir.select(condition, a.operand(1), b.operand(1)));
    }
    return null;
  }

  private static @Nullable Value truncate(Builder ir, Value a, Type type) {
    if (isExtension(a) || a.op() == Op.TRUNCATE) {
      return ir.resize(a.operand(0), type, a.op() == Op.SIGN_EXTEND);
    }
    return a.op() == Op.PACK ? ir.resize(a.operand(0), type, false) : null;
  }

  private static @Nullable Value pack(Builder ir, Value low, Value high, Type type) {
    if (high.isConstant(0)) {
      return ir.resize(low, type, false);
    }
    boolean rejoins =
        low.op() == Op.TRUNCATE && high.op() == Op.HIGH_HALF && low.operand(0) == high.operand(0);
    return rejoins ? low.operand(0) : null;
  }

  private static @Nullable Value access(Builder ir, Value access) {
    Value base = access.operand(0);
    Value offset = access.operand(1);
    long displacement = access.immediate();
    if (base.is(Environment.GENERIC_BASE) && isInWindow(offset)) {
      boolean shared = offset.operand(0).is(Environment.SHARED_WINDOW);
      base = (shared ? Environment.SHARED_BASE : Environment.LOCAL_BASE).value();
      offset = offset.operand(1);
    } else if (base.is(Environment.SHARED_BASE)
        && offset.op() == Op.ZERO_EXTEND
        && offset.operand(0).type() == Type.I32) {
      // Shared addresses wrap at 32 bits, so this one may lie below zero until its displacement is
      // added.
      offset = ir.resize(offset.operand(0), Type.I64, true);
    } else if (addsConstant(offset)) {
      displacement += offset.operand(1).immediate();
      offset = offset.operand(0);
    } else {
      return null;
    }
    Value[] operands = access.operands.clone();
    operands[0] = base;
    operands[1] = offset;
    return ir.emit(
        new Value(access.op(), access.type(), displacement, access.attachment(), operands));
  }

  static boolean isNegation(Value condition) {
    return condition.op() == Op.XOR && condition.operand(1).isConstant(-1);
  }

  /** A lane's number, or that of its partner in a butterfly shuffle. */
  private static boolean isLane(Value value) {
    return value.is(Environment.LANE)
        || (value.op() == Op.XOR
            && value.operand(0).is(Environment.LANE)
            && value.operand(1).isConstant()
            && value.operand(1).immediate() <= 31);
  }

  private static boolean addsConstant(Value value) {
    return value.op() == Op.ADD && value.operand(1).isConstant();
  }

  /** Whether it cannot be the distance from an address in one memory to an address in another. */
  private static boolean isOffset(Value value, int depth) {
    return switch (value.op()) {
      case CONSTANT, SYMBOL, SLOT, ZERO_EXTEND, SIGN_EXTEND -> true;
      case ADD, SUB, MUL, SHL ->
          depth > 0
              && isOffset(value.operand(0), depth - 1)
              && isOffset(value.operand(1), depth - 1);
      default -> false;
    };
  }

  private static boolean isExtension(Value value) {
    return value.op() == Op.ZERO_EXTEND || value.op() == Op.SIGN_EXTEND;
  }

  private static boolean isInWindow(Value value) {
    return value.op() == Op.ADD && value.operand(0).isWindow();
  }

  private Simplifier() {}
}
