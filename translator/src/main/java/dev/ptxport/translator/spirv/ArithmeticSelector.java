package dev.ptxport.translator.spirv;

import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.spirv.Enumerations.Extended;
import org.jspecify.annotations.Nullable;

/** Selects the instructions for pure operations. */
final class ArithmeticSelector {
  private final Emitting out;

  ArithmeticSelector(Emitting out) {
    this.out = out;
  }

  void select(Value value) {
    Opcode core = coreOpcode(value);
    if (core != null) {
      out.translate(core, value);
      decorate(value);
      return;
    }
    Value a = value.operand(0);
    switch (value.op()) {
      case XOR ->
          out.define(value.type() == Type.BOOL ? Opcode.LOGICAL_NOT : Opcode.NOT, value, out.id(a));
      // Drivers call a library function for OpIsNan.
      case IS_NAN -> out.define(Opcode.F_UNORD_NOT_EQUAL, value, out.id(a), out.id(a));
      case SMIN -> choose(Opcode.S_LESS_THAN, value, 0);
      case SMAX -> choose(Opcode.S_LESS_THAN, value, 1);
      case UMIN -> choose(Opcode.U_LESS_THAN, value, 0);
      case UMAX -> choose(Opcode.U_LESS_THAN, value, 1);
      case COMPONENT ->
          out.define(Opcode.COMPOSITE_EXTRACT, value, out.id(a), (int) value.immediate());
      case HIGH_HALF ->
          out.define(
              Opcode.U_CONVERT,
              value,
              out.temporary(
                  Opcode.SHIFT_RIGHT_LOGICAL,
                  out.type(a),
                  out.id(a),
                  out.declarations.constant(a.type(), value.type().bits())));
      case PACK -> {
        int type = out.type(value);
        int low = out.temporary(Opcode.U_CONVERT, type, out.id(a));
        int high = out.temporary(Opcode.U_CONVERT, type, out.id(value.operand(1)));
        out.define(
            Opcode.BITWISE_OR,
            value,
            low,
            out.temporary(
                Opcode.SHIFT_LEFT_LOGICAL,
                type,
                high,
                out.declarations.constant(value.type(), a.type().bits())));
      }
      default -> out.translate(extended(value), value);
    }
  }

  /** Intel's compiler takes the result of a library function to differ between work-items. */
  private void choose(Opcode less, Value extreme, int ifLess) {
    int[] ids = {out.id(extreme.operand(0)), out.id(extreme.operand(1))};
    int isLess = out.temporary(less, out.declarations.type(Type.BOOL), ids);
    out.define(Opcode.SELECT, extreme, isLess, ids[ifLess], ids[1 - ifLess]);
  }

  private static @Nullable Opcode coreOpcode(Value value) {
    boolean logical = value.type() == Type.BOOL;
    return switch (value.op()) {
      case ADD -> Opcode.I_ADD;
      case SUB -> Opcode.I_SUB;
      case MUL -> Opcode.I_MUL;
      case SDIV -> Opcode.S_DIV;
      case UDIV -> Opcode.U_DIV;
      case SREM -> Opcode.S_REM;
      case UREM -> Opcode.U_MOD;
      case AND -> logical ? Opcode.LOGICAL_AND : Opcode.BITWISE_AND;
      case OR -> logical ? Opcode.LOGICAL_OR : Opcode.BITWISE_OR;
      case XOR ->
          value.operand(1).isConstant(-1)
              ? null
              : logical ? Opcode.LOGICAL_NOT_EQUAL : Opcode.BITWISE_XOR;
      case SHL -> Opcode.SHIFT_LEFT_LOGICAL;
      case LSHR -> Opcode.SHIFT_RIGHT_LOGICAL;
      case ASHR -> Opcode.SHIFT_RIGHT_ARITHMETIC;
      case POPCOUNT -> Opcode.BIT_COUNT;
      case EQ -> Opcode.I_EQUAL;
      case NE -> Opcode.I_NOT_EQUAL;
      case SLT -> Opcode.S_LESS_THAN;
      case SLE -> Opcode.S_LESS_THAN_EQUAL;
      case ULT -> Opcode.U_LESS_THAN;
      case ULE -> Opcode.U_LESS_THAN_EQUAL;
      case FEQ -> Opcode.F_ORD_EQUAL;
      case FNE -> Opcode.F_ORD_NOT_EQUAL;
      case FLT -> Opcode.F_ORD_LESS_THAN;
      case FLE -> Opcode.F_ORD_LESS_THAN_EQUAL;
      case SELECT -> Opcode.SELECT;
      case FADD -> Opcode.F_ADD;
      case FSUB -> Opcode.F_SUB;
      case FMUL -> Opcode.F_MUL;
      case FDIV -> Opcode.F_DIV;
      case FNEG -> Opcode.F_NEGATE;
      case TRUNCATE, ZERO_EXTEND -> Opcode.U_CONVERT;
      case SIGN_EXTEND -> Opcode.S_CONVERT;
      case BITCAST -> Opcode.BITCAST;
      case FLOAT_TO_FLOAT -> Opcode.F_CONVERT;
      case SIGNED_TO_FLOAT -> Opcode.CONVERT_S_TO_F;
      case UNSIGNED_TO_FLOAT -> Opcode.CONVERT_U_TO_F;
      case FLOAT_TO_SIGNED -> Opcode.CONVERT_F_TO_S;
      case FLOAT_TO_UNSIGNED -> Opcode.CONVERT_F_TO_U;
      case TO_POINTER -> Opcode.CONVERT_U_TO_PTR;
      case TO_ADDRESS -> Opcode.CONVERT_PTR_TO_U;
      case TO_GENERIC -> Opcode.PTR_CAST_TO_GENERIC;
      case OFFSET -> Opcode.PTR_ACCESS_CHAIN;
      case VECTOR -> Opcode.COMPOSITE_CONSTRUCT;
      default -> null;
    };
  }

  private static Extended extended(Value value) {
    return switch (value.op()) {
      case SMUL_HIGH -> Extended.S_MUL_HI;
      case UMUL_HIGH -> Extended.U_MUL_HI;

      case ROTATE_LEFT -> Extended.ROTATE;
      case LEADING_ZEROS -> Extended.CLZ;
      case FMA -> Extended.FMA;
      case SQRT -> Extended.SQRT;
      case FABS -> Extended.FABS;
      case FMIN -> Extended.FMIN;
      case FMAX -> Extended.FMAX;
      case RSQRT -> Extended.RSQRT;
      case SIN -> Extended.SIN;
      case COS -> Extended.COS;
      case EXP2 -> Extended.EXP2;
      case LOG2 -> Extended.LOG2;
      case TANH -> Extended.TANH;
      case ROUND ->
          switch (value.attachment(Rounding.class)) {
            case NEAREST_EVEN -> Extended.RINT;
            case TOWARD_ZERO -> Extended.TRUNC;
            case UP -> Extended.CEIL;
            case DOWN -> Extended.FLOOR;
          };
      default -> throw new IllegalStateException("no SPIR-V stands for " + value.op());
    };
  }

  private void decorate(Value value) {
    if (value.attachment() instanceof Rounding rounding && rounding != Rounding.NEAREST_EVEN) {
      out.declarations.annotations.add(
          Opcode.DECORATE,
          value.mark,
          Enumerations.FP_ROUNDING_MODE,
          Enumerations.codeOf(rounding));
    }
  }
}
