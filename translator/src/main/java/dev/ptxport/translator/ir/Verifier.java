package dev.ptxport.translator.ir;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that a function in SSA form is well typed, and that definitions dominate their uses. */
public final class Verifier {
  private final Function function;
  private final Dominators dominators;
  private final Map<Value, Integer> places = new HashMap<>();

  private Verifier(Function function) {
    this.function = function;
    this.dominators = Dominators.of(function);
    function.forEachInstruction(instruction -> places.put(instruction, places.size()));
  }

  /** Throws an {@link IllegalStateException} that shows the first fault. */
  public static void verify(Function function) {
    var verifier = new Verifier(function);
    for (Block block : function.blocks()) {
      for (Value instruction : block.instructions()) {
        verifier.require(instruction.block() == block, instruction, "names another block");
        verifier.require(
            instruction.op().isTerminator() == (instruction == block.terminator()),
            instruction,
            "is out of place");
        verifier.require(verifier.isWellTyped(instruction), instruction, "is ill typed");
        for (int i = 0; i < instruction.operandCount(); i++) {
          verifier.require(
              verifier.isAvailable(instruction, i),
              instruction,
              "uses a value that is not available");
        }
      }
    }
  }

  private boolean isAvailable(Value user, int index) {
    Value operand = user.operand(index);
    if (operand.op().isLeaf()) {
      return operand.op() != Op.PARAMETER || function.parameters().contains(operand);
    }
    Integer place = places.get(operand);
    if (place == null) {
      return false;
    }
    if (user.op() == Op.PHI) {
      return dominators.dominates(operand.block(), user.block().predecessors().get(index));
    }
    return operand.block() == user.block()
        ? place < requireNonNull(places.get(user))
        : dominators.dominates(operand.block(), user.block());
  }

  private boolean isWellTyped(Value value) {
    Type type = value.type();
    List<Type> operands = value.operands().stream().map(Value::type).toList();
    boolean alike = operands.stream().distinct().count() == 1;
    Type first = operands.isEmpty() ? Type.VOID : operands.getFirst();
    return switch (value.op()) {
      case GET, SET -> false;
      case PHI -> alike && first == type && operands.size() == value.block().predecessors().size();
      case ADD,
          SUB,
          MUL,
          SMUL_HIGH,
          UMUL_HIGH,
          SDIV,
          UDIV,
          SREM,
          UREM,
          SMIN,
          SMAX,
          UMIN,
          UMAX,
          SHL,
          LSHR,
          ASHR,
          ROTATE_LEFT,
          POPCOUNT,
          LEADING_ZEROS ->
          alike && first == type && type.isInteger();
      case AND, OR, XOR -> alike && first == type && (type.isInteger() || type == Type.BOOL);
      case FADD,
          FSUB,
          FMUL,
          FDIV,
          FMA,
          SQRT,
          FNEG,
          FABS,
          FMIN,
          FMAX,
          ROUND,
          RSQRT,
          SIN,
          COS,
          EXP2,
          LOG2,
          TANH ->
          alike && first == type && type.isFloat();
      case EQ, NE, SLT, SLE, ULT, ULE -> alike && first.isInteger();
      case FEQ, FNE, FLT, FLE, IS_NAN -> alike && first.isFloat();
      case SELECT -> operands.equals(List.of(Type.BOOL, type, type));
      case PACK -> alike && first.isInteger();
      case TRUNCATE, HIGH_HALF ->
          first.isInteger() && type.isInteger() && type.bits() < first.bits();
      case ZERO_EXTEND, SIGN_EXTEND ->
          first.isInteger() && type.isInteger() && type.bits() > first.bits();
      case BITCAST -> first != type && first.bits() == type.bits();
      case FLOAT_TO_FLOAT -> first.isFloat() && type.isFloat() && first != type;
      case SIGNED_TO_FLOAT, UNSIGNED_TO_FLOAT -> first.isInteger() && type.isFloat();
      case FLOAT_TO_SIGNED, FLOAT_TO_UNSIGNED -> first.isFloat() && type.isInteger();
      case GATHER, FETCH -> alike && first == Type.I32;
      case CALL -> operands.equals(value.callee().signature().parameters());
      case BRANCH -> first == Type.BOOL;
      case RETURN -> operands.equals(function.results());
      default -> !value.op().accessesMemory() || (first.isPointer() && operands.get(1) == Type.I64);
    };
  }

  private void require(boolean condition, Value instruction, String fault) {
    if (!condition) {
      var printer = new Printer(function);
      throw new IllegalStateException(
          "`%s` %s in%n%s".formatted(printer.line(instruction), fault, printer.text()));
    }
  }
}
