package dev.ptxport.translator.ir;

import java.util.ArrayList;
import java.util.List;

/** The pure operations of a {@link Builder}. A {@code long} operand takes the other's type. */
public abstract sealed class Arithmetic permits Effects {

  /** Appends {@code instruction}, or returns something simpler that stands for it. */
  public abstract Value emit(Value instruction);

  /** An operation whose result has the type of its operand. */
  public Value apply(Op op, Value a) {
    return convert(op, a, a.type());
  }

  public Value apply(Op op, Value a, Value b) {
    return emit(new Value(op, a.type(), 0, null, a, b));
  }

  public Value compare(Op op, Value a, Value b) {
    return emit(new Value(op, Type.BOOL, 0, null, a, b));
  }

  public Value convert(Op op, Value a, Type type) {
    return emit(new Value(op, type, 0, null, a));
  }

  public Value convert(Op op, Value a, Type type, Rounding rounding) {
    return emit(new Value(op, type, 0, rounding, a));
  }

  public Value select(Value condition, Value ifTrue, Value ifFalse) {
    return emit(new Value(Op.SELECT, ifTrue.type(), 0, null, condition, ifTrue, ifFalse));
  }

  public Value add(Value a, Value b) {
    return apply(Op.ADD, a, b);
  }

  public Value add(Value a, long b) {
    return b == 0 ? a : add(a, like(a, b));
  }

  public Value sub(Value a, Value b) {
    return apply(Op.SUB, a, b);
  }

  public Value sub(long a, Value b) {
    return sub(like(b, a), b);
  }

  public Value mul(Value a, Value b) {
    return apply(Op.MUL, a, b);
  }

  public Value mul(Value a, long b) {
    return mul(a, like(a, b));
  }

  public Value and(Value a, Value b) {
    return apply(Op.AND, a, b);
  }

  public Value and(Value a, long b) {
    return and(a, like(a, b));
  }

  public Value or(Value a, Value b) {
    return apply(Op.OR, a, b);
  }

  public Value or(Value a, long b) {
    return or(a, like(a, b));
  }

  public Value xor(Value a, Value b) {
    return apply(Op.XOR, a, b);
  }

  public Value xor(Value a, long b) {
    return xor(a, like(a, b));
  }

  /** Of a boolean, or of each bit of an integer. */
  public Value not(Value a) {
    return xor(a, -1);
  }

  /** Like the other shifts, takes an amount of any integer type, below the width. */
  public Value shl(Value a, Value amount) {
    return apply(Op.SHL, a, resize(amount, a.type(), false));
  }

  public Value shl(Value a, long amount) {
    return shl(a, like(a, amount));
  }

  public Value lshr(Value a, Value amount) {
    return apply(Op.LSHR, a, resize(amount, a.type(), false));
  }

  public Value lshr(Value a, long amount) {
    return lshr(a, like(a, amount));
  }

  public Value ashr(Value a, Value amount) {
    return apply(Op.ASHR, a, resize(amount, a.type(), false));
  }

  public Value ashr(Value a, long amount) {
    return ashr(a, like(a, amount));
  }

  public Value min(Value a, Value b, boolean signed) {
    return apply(signed ? Op.SMIN : Op.UMIN, a, b);
  }

  public Value max(Value a, Value b, boolean signed) {
    return apply(signed ? Op.SMAX : Op.UMAX, a, b);
  }

  /** The position of the lowest set bit, or the width. */
  public Value trailingZeros(Value a) {
    return apply(Op.POPCOUNT, and(not(a), add(a, -1)));
  }

  public Value eq(Value a, Value b) {
    return compare(Op.EQ, a, b);
  }

  public Value eq(Value a, long b) {
    return eq(a, like(a, b));
  }

  public Value ne(Value a, Value b) {
    return compare(Op.NE, a, b);
  }

  public Value ne(Value a, long b) {
    return ne(a, like(a, b));
  }

  public Value ult(Value a, Value b) {
    return compare(Op.ULT, a, b);
  }

  public Value ult(Value a, long b) {
    return ult(a, like(a, b));
  }

  public Value slt(Value a, Value b) {
    return compare(Op.SLT, a, b);
  }

  public Value slt(Value a, long b) {
    return slt(a, like(a, b));
  }

  public Value fma(Value a, Value b, Value c) {
    return emit(new Value(Op.FMA, a.type(), 0, null, a, b, c));
  }

  public Value isNan(Value a) {
    return convert(Op.IS_NAN, a, Type.BOOL);
  }

  /** The same bits as another type of their size. */
  public Value bitcast(Value a, Type type) {
    return a.type() == type ? a : convert(Op.BITCAST, a, type);
  }

  /** The same bits as an integer. */
  public Value bits(Value a) {
    return a.type().isFloat() ? bitcast(a, Type.integer(a.type().bits())) : a;
  }

  /** Truncates or extends an integer. */
  public Value resize(Value a, Type type, boolean signed) {
    if (a.type() == type) {
      return a;
    }
    Op extend = signed ? Op.SIGN_EXTEND : Op.ZERO_EXTEND;
    return convert(type.bits() < a.type().bits() ? Op.TRUNCATE : extend, a, type);
  }

  /** An unsigned integer in 64 bits, as an address needs it. */
  public Value wide(Value a) {
    return resize(a, Type.I64, false);
  }

  /** 1 if {@code condition} holds, and otherwise 0. */
  public Value oneIf(Value condition, Type type) {
    return select(condition, Value.constant(type, 1), Value.constant(type, 0));
  }

  /** Joins the bits of two values of one size into an integer of twice that size. */
  public Value pack(Value low, Value high) {
    return emit(
        new Value(Op.PACK, Type.integer(2 * low.type().bits()), 0, null, bits(low), bits(high)));
  }

  /** Joins 1, 2, 4 or 8 values of one size, the lowest first. */
  public Value pack(List<Value> parts) {
    int half = parts.size() / 2;
    return half == 0
        ? bits(parts.getFirst())
        : pack(pack(parts.subList(0, half)), pack(parts.subList(half, parts.size())));
  }

  public Value lowHalf(Value a) {
    return convert(Op.TRUNCATE, bits(a), Type.integer(a.type().bits() / 2));
  }

  public Value highHalf(Value a) {
    return convert(Op.HIGH_HALF, bits(a), Type.integer(a.type().bits() / 2));
  }

  /** Splits a value into 1, 2, 4 or 8 integers, the lowest first. */
  public List<Value> unpack(Value a, int count) {
    if (count == 1) {
      return List.of(bits(a));
    }
    List<Value> parts = new ArrayList<>(unpack(lowHalf(a), count / 2));
    parts.addAll(unpack(highHalf(a), count / 2));
    return List.copyOf(parts);
  }

  public Address offset(Address address, long bytes) {
    return new Address(address.base(), add(address.offset(), bytes));
  }

  /** {@code bytes} is unsigned, and of any integer type. */
  public Address offset(Address address, Value bytes) {
    return new Address(address.base(), add(address.offset(), wide(bytes)));
  }

  /** The constant of the type of {@code model}. */
  public static Value like(Value model, long bits) {
    return Value.constant(model.type(), bits);
  }
}
