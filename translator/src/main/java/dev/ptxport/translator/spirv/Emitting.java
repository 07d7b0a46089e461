package dev.ptxport.translator.spirv;

import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.ir.Table;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;

/** What the writers of a function's instructions share: the output, and the ids of values. */
final class Emitting {
  final Declarations declarations;
  final Section code;

  /** The ids of the current function's parameters. An instruction keeps its id in its mark. */
  int[] parameters = {};

  Emitting(Declarations declarations, Section code) {
    this.declarations = declarations;
    this.code = code;
  }

  int id(Value value) {
    return switch (value.op()) {
      case CONSTANT -> declarations.constant(value.type(), value.immediate());
      case SYMBOL -> declarations.constant(Type.I64, value.attachment(Symbol.class).resolved());
      case PARAMETER -> parameters[(int) value.immediate()];
      case TABLE ->
          temporary(Opcode.BITCAST, type(value), declarations.table(value.attachment(Table.class)));
      case ENVIRONMENT, SLOT ->
          throw new IllegalStateException("no SPIR-V stands for " + value.attachment());
      default -> value.mark;
    };
  }

  int type(Value value) {
    return declarations.type(value.type());
  }

  int word(int number) {
    return declarations.constant(Type.I32, number);
  }

  /** Emits an instruction whose result is that of {@code value}. */
  void define(Opcode opcode, Value value, int... operands) {
    instruction(opcode, type(value), value.mark, operands);
  }

  /** Emits an instruction with the operands of {@code value}, and its result. */
  void translate(Opcode opcode, Value value) {
    code.begin(opcode).word(type(value)).word(value.mark);
    finishWithOperands(value);
  }

  void translate(Enumerations.Extended extended, Value value) {
    code.begin(Opcode.EXT_INST)
        .word(type(value))
        .word(value.mark)
        .word(declarations.extendedSet())
        .word(extended.code);
    finishWithOperands(value);
  }

  void finishWithOperands(Value value) {
    for (int i = 0; i < value.operandCount(); i++) {
      code.word(id(value.operand(i)));
    }
    code.end();
  }

  /** Emits an instruction whose result no value stands for. */
  int temporary(Opcode opcode, int type, int... operands) {
    int id = declarations.newId();
    instruction(opcode, type, id, operands);
    return id;
  }

  private void instruction(Opcode opcode, int type, int id, int[] operands) {
    code.begin(opcode).word(type).word(id);
    for (int operand : operands) {
      code.word(operand);
    }
    code.end();
  }
}
