package dev.ptxport.translator.diagnostic;

import java.util.Locale;

/** The stable codes of diagnostics. {@code docs/diagnostics.md} lists them with these meanings. */
public enum Code {
  NOT_PTX("The input is empty, or is something other than PTX text."),
  PREPROCESSOR("A line is meant for the C preprocessor, which ptxport, like ptxas, does not run."),
  SYNTAX("The text does not follow PTX's grammar."),
  BAD_LITERAL("A number is malformed or too large."),
  BAD_EXPRESSION("A constant expression has no value."),
  BAD_HEADER("`.version`, `.target` or `.address_size` is missing, misplaced or wrong."),
  BAD_DECLARATION("A variable, parameter or function is declared in a way that PTX forbids."),
  BAD_INITIALIZER("An initial value does not fit its variable."),
  DUPLICATE_NAME("A name is defined twice in one scope."),
  UNKNOWN_NAME("A register, variable, label or function is not declared."),
  UNKNOWN_INSTRUCTION("PTX has no such opcode."),
  BAD_MODIFIER("An instruction has a modifier that it does not take, or lacks one that it needs."),
  NEEDS_NEWER_TARGET("The module's `.target` does not have the instruction."),
  OPERAND_COUNT("An instruction has too many or too few operands."),
  BAD_OPERAND("An operand is of the wrong kind, or out of range."),
  TYPE_MISMATCH("An operand has the wrong type or size."),
  READ_ONLY("An instruction writes to something that can only be read."),
  BAD_CALL("A call does not match the function's declaration."),
  UNKNOWN_KERNEL("The option `kernels` names a kernel that the module lacks."),
  TOO_MANY_ERRORS("More errors were found than are shown."),
  UNSUPPORTED_INSTRUCTION("A valid instruction that ptxport cannot translate."),
  UNSUPPORTED_FEATURE("A valid directive, register or operand that ptxport cannot translate."),
  UNSUPPORTED_ADDRESS_SIZE("The module uses 32-bit addresses."),
  UNSUPPORTED_EXTERN("Code uses a function or variable that the module does not define."),
  UNSUPPORTED_SIZE("The input is past one of the limits.");

  private final String meaning;

  Code(String meaning) {
    this.meaning = meaning;
  }

  public String meaning() {
    return meaning;
  }

  /** Whether the PTX may well be valid. */
  public boolean isUnsupported() {
    return name().startsWith("UNSUPPORTED");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
