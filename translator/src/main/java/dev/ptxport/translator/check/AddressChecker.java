package dev.ptxport.translator.check;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.Operand.Name;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;

/** Resolves the operands that name a place in memory. */
final class AddressChecker {
  private final Scope scope;

  AddressChecker(Scope scope) {
    this.scope = scope;
  }

  /** What an instruction that works in {@code space} accesses. */
  Argument.Location access(Operand operand, StateSpace space) {
    Operand address =
        switch (operand) {
          case Operand.Memory memory when !memory.hasMore() -> memory.address().bare();
          case Operand.Element element -> element;
          default ->
              throw new Problem(Code.BAD_OPERAND, operand, "expected an address")
                  .help("write it in square brackets, as in `[%rd1+4]`");
        };
    if (address instanceof Operand.Whole whole) {
      if (space != StateSpace.LOCAL && space != StateSpace.SHARED && whole.value() != 0) {
        throw new Problem(Code.BAD_OPERAND, address, "a {} address cannot be a constant", space);
      }
      return new Argument.Location(space, null, null, 1, whole.value());
    }
    Argument.Location location = locate(address, space);
    Binding.Memory variable = location.variable();
    if (variable == null) {
      if (space == StateSpace.GLOBAL || space == StateSpace.GENERIC) {
        requireWide(address, requireNonNull(location.register()).type());
      }
    } else if (space == StateSpace.GENERIC
        ? variable.space() == StateSpace.PARAM
        : !isIn(variable, space)) {
      throw new Problem(
              Code.BAD_OPERAND,
              address,
              "`{}` is {}, but this is a {} access",
              variable.declaration().name(),
              variable.kind(),
              space)
          .help("write `{}` after the opcode", variable.space());
    }
    return location;
  }

  /** The address of a variable as a value of {@code type}, in the variable's own space. */
  Argument.Location addressOf(Operand operand, PtxType type) {
    Argument.Location location = locate(operand, StateSpace.GENERIC);
    Binding.Memory variable = requireNonNull(location.variable());
    if (!type.isInteger() && (type.kind() != PtxType.Kind.BITS || type == PtxType.B128)) {
      throw new Problem(Code.TYPE_MISMATCH, operand, "an address is an integer, not {}", type);
    }
    if (variable.space() == StateSpace.GLOBAL) {
      requireWide(operand, type);
    }
    return new Argument.Location(
        variable.space(), variable, location.register(), location.scale(), location.displacement());
  }

  /** A device function's parameters are also in its local memory. */
  private static boolean isIn(Binding.Memory variable, StateSpace space) {
    return variable.space() == space
        || (space == StateSpace.LOCAL && variable.space() == StateSpace.PARAM);
  }

  private Argument.Location locate(Operand address, StateSpace space) {
    if (address instanceof Operand.Element element) {
      return element(element, space);
    }
    Name name =
        address instanceof Operand.Sum sum
            ? sum.base()
            : OperandChecker.name(
                address, "a register or a variable, with an optional constant offset");
    long displacement = address instanceof Operand.Sum sum ? sum.offset() : 0;
    Binding binding =
        scope.resolve(
            name,
            name.identifier().startsWith('%')
                ? "register"
                : space == StateSpace.PARAM ? "parameter" : "variable");
    return binding instanceof Binding.Memory variable
        ? new Argument.Location(space, addressable(name, variable), null, 1, displacement)
        : new Argument.Location(space, null, integerRegister(name, binding), 1, displacement);
  }

  private Argument.Location element(Operand.Element element, StateSpace space) {
    Binding.Memory array =
        addressable(
            element.array(), scope.resolve(element.array(), Binding.Memory.class, "variable"));
    int size = array.declaration().elementSize();
    Operand index = element.index().bare();
    if (index instanceof Operand.Whole whole) {
      return new Argument.Location(space, array, null, 1, whole.value() * size);
    }
    Name name =
        index instanceof Operand.Sum sum
            ? sum.base()
            : OperandChecker.name(index, "a register or a constant as the index");
    return new Argument.Location(
        space,
        array,
        integerRegister(name, scope.resolve(name, "register")),
        size,
        index instanceof Operand.Sum sum ? sum.offset() * size : 0);
  }

  private static Binding.Memory addressable(Name name, Binding.Memory variable) {
    if (variable.space() == StateSpace.TEX
        || variable.declaration().type().kind() == PtxType.Kind.OPAQUE) {
      throw new Problem(
          Code.UNSUPPORTED_FEATURE, name, "textures, samplers and surfaces are not supported");
    }
    return variable;
  }

  private static Register integerRegister(Name name, Binding binding) {
    if (binding instanceof Register register
        && (register.type().isInteger() || register.type().kind() == PtxType.Kind.BITS)
        && register.high() == null) {
      return register;
    }
    throw new Problem(
        Code.TYPE_MISMATCH,
        name,
        "an address needs an integer register, but `{}` is {}",
        name,
        binding.kind());
  }

  private static void requireWide(Operand address, PtxType type) {
    if (type.bits() < 64) {
      throw new Problem(
              Code.UNSUPPORTED_ADDRESS_SIZE,
              address,
              "32-bit global and generic addresses are not supported")
          .help("hold the address in a 64-bit register");
    }
  }
}
