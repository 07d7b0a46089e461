package dev.ptxport.translator.ir;

import org.jspecify.annotations.Nullable;

/** Evaluates operations on constants, wherever every device must agree on the result. */
final class ConstantFolder {
  /** Returns the result of a pure operation whose operands are all constant, if it is certain. */
  static @Nullable Value fold(Value value) {
    Value a = value.operand(0);
    Value b = value.operand(value.operandCount() > 1 ? 1 : 0);
    if (value.op() == Op.BITCAST) {
      return Value.constant(value.type(), a.immediate());
    }
    return a.type().isFloat() ? foldFloat(value, real(a), real(b)) : foldInteger(value, a, b);
  }

  private static @Nullable Value foldInteger(Value value, Value a, Value b) {
    Type type = value.type();
    int width = a.type().bits();
    long x = a.immediate();
    long y = b.immediate();
    boolean inRange = Long.compareUnsigned(y, width) < 0;
    Long bits =
        switch (value.op()) {
          case ADD -> x + y;
          case SUB -> x - y;
          case MUL -> x * y;
          case SMUL_HIGH ->
              width == 64 ? Math.multiplyHigh(x, y) : (a.signed() * b.signed()) >> width;
          case UMUL_HIGH -> width == 64 ? Math.unsignedMultiplyHigh(x, y) : (x * y) >>> width;
          case SDIV -> y == 0 ? null : a.signed() / b.signed();
          case UDIV -> y == 0 ? null : Long.divideUnsigned(x, y);
          case SREM -> y == 0 ? null : a.signed() % b.signed();
          case UREM -> y == 0 ? null : Long.remainderUnsigned(x, y);
          case SMIN -> Math.min(a.signed(), b.signed());
          case SMAX -> Math.max(a.signed(), b.signed());
          case UMIN -> Long.compareUnsigned(x, y) < 0 ? x : y;
          case UMAX -> Long.compareUnsigned(x, y) < 0 ? y : x;
          case AND -> x & y;
          case OR -> x | y;
          case XOR -> x ^ y;
          case SHL -> inRange ? x << y : 0;
          case LSHR -> inRange ? x >>> y : 0;
          case ASHR -> a.signed() >> (inRange ? y : 63);
          case ROTATE_LEFT -> (x << (y & (width - 1))) | (x >>> (-y & (width - 1)));
          case POPCOUNT -> (long) Long.bitCount(x);
          case LEADING_ZEROS -> Long.numberOfLeadingZeros(x) - (64L - width);
          case PACK -> x | (y << width);
          case HIGH_HALF -> x >>> type.bits();
          case EQ -> truth(x == y);
          case NE -> truth(x != y);
          case SLT -> truth(a.signed() < b.signed());
          case SLE -> truth(a.signed() <= b.signed());
          case ULT -> truth(Long.compareUnsigned(x, y) < 0);
          case ULE -> truth(Long.compareUnsigned(x, y) <= 0);
          case TRUNCATE, ZERO_EXTEND -> x;
          case SIGN_EXTEND -> a.signed();
          case SIGNED_TO_FLOAT -> exactly(type, a.signed());
          case UNSIGNED_TO_FLOAT -> x < 0 ? null : exactly(type, x);
          default -> null;
        };
    return bits == null ? null : Value.constant(type, bits);
  }

  /** Single precision goes through double, which has bits enough to round twice without harm. */
  private static @Nullable Value foldFloat(Value value, double x, double y) {
    Type type = value.type();
    return switch (value.op()) {
      case FEQ -> Value.bool(x == y);
      case FNE -> Value.bool(x < y || x > y);
      case FLT -> Value.bool(x < y);
      case FLE -> Value.bool(x <= y);
      case IS_NAN -> Value.bool(Double.isNaN(x));
      case FADD -> number(type, x + y);
      case FSUB -> number(type, x - y);
      case FMUL -> number(type, x * y);
      case FDIV -> number(type, x / y);
      case SQRT -> number(type, Math.sqrt(x));
      case FNEG -> number(type, -x);
      case FABS -> number(type, Math.abs(x));
      case FMA -> {
        double z = real(value.operand(2));
        yield number(
            type, type == Type.F32 ? Math.fma((float) x, (float) y, (float) z) : Math.fma(x, y, z));
      }
      case FLOAT_TO_FLOAT ->
          type == Type.F64 || value.attachment() == Rounding.NEAREST_EVEN ? number(type, x) : null;
      default -> null;
    };
  }

  /** Which NaN an operation gives is the device's choice. */
  private static @Nullable Value number(Type type, double result) {
    return Double.isNaN(result) ? null : Value.real(type, result);
  }

  private static @Nullable Long exactly(Type type, long integer) {
    long limit = 1L << (type == Type.F32 ? 24 : 53);
    return -limit <= integer && integer <= limit
        ? Value.real(type, (double) integer).immediate()
        : null;
  }

  private static long truth(boolean condition) {
    return condition ? 1 : 0;
  }

  private static double real(Value constant) {
    return constant.type() == Type.F32
        ? Float.intBitsToFloat((int) constant.immediate())
        : Double.longBitsToDouble(constant.immediate());
  }

  private ConstantFolder() {}
}
