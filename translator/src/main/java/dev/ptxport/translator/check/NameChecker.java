package dev.ptxport.translator.check;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.syntax.Identifier;
import dev.ptxport.translator.syntax.Operand.Name;
import dev.ptxport.translator.syntax.PtxType;
import java.util.List;

/** Resolves a name that stands for a value, and holds it to the type and the rule of its place. */
final class NameChecker {
  private final Scope scope;
  private final AddressChecker addresses;
  private final Owner owner;

  NameChecker(Scope scope, AddressChecker addresses, Owner owner) {
    this.scope = scope;
    this.addresses = addresses;
    this.owner = owner;
  }

  Argument named(Name name, PtxType type, OperandRule rule) {
    Binding binding = scope.find(name.identifier(), name.start());
    if (binding instanceof Register register) {
      requireType(name, register.type(), type, rule);
      return register;
    }
    return switch (binding) {
      case null -> part(name, type, rule);
      case Binding.Memory _ when rule.symbolic() -> addresses.addressOf(name, type);
      case Binding.Callee callee
          when rule.symbolic() && type.kind() != PtxType.Kind.FLOAT && type.bits() >= 32 ->
          new Argument.FunctionAddress(callee);
      default -> {
        var problem =
            new Problem(
                Code.BAD_OPERAND,
                name,
                "{} takes a register here, but `{}` is {}",
                owner,
                name,
                binding.kind());
        throw binding instanceof Binding.Memory
            ? problem.help("`ld` reads a variable, and `mov` takes its address")
            : problem;
      }
    };
  }

  /** A name that no declaration has: a special register, or a part of a register. */
  private Argument part(Name name, PtxType type, OperandRule rule) {
    Identifier word = name.identifier();
    Identifier stem = word.isDotted() ? requireNonNull(word.stem()) : word;
    String suffix = word.isDotted() ? word.suffix() : "";
    int lane = suffix.length() == 1 ? "xyzwrgba".indexOf(suffix.charAt(0)) % 4 : -1;
    Binding whole = scope.find(stem, name.start());
    if (whole instanceof Binding.VectorRegister(List<Register> lanes)
        && lane >= 0
        && lane < lanes.size()) {
      requireType(name, lanes.get(lane).type(), type, rule);
      return lanes.get(lane);
    }
    if (whole instanceof Register register && rule.selectable()) {
      requireType(name, register.type(), type, rule);
      return new Argument.Adjusted(register, false, 0, suffix);
    }
    if (whole != null) {
      throw new Problem(
          Code.BAD_OPERAND,
          name,
          "`{}` is {}, which has no part `.{}` here",
          stem,
          whole.kind(),
          suffix);
    }
    SpecialRegister special = SpecialRegister.named(stem.text());
    if (special == null) {
      throw scope.unknown(name, rule.symbolic() && !word.startsWith('%') ? "name" : "register");
    }
    if (special.isVector() ? lane < 0 : !suffix.isEmpty()) {
      throw new Problem(
          Code.BAD_OPERAND,
          name,
          special.isVector()
              ? "`{}` needs a component: `.x`, `.y` or `.z`"
              : "`{}` has no components",
          stem);
    }
    return special(name, special, lane, type, rule);
  }

  Argument special(Name name, SpecialRegister special, int lane, PtxType type, OperandRule rule) {
    if (rule.destination()) {
      throw new Problem(Code.READ_ONLY, name, "the special register `{}` cannot be written", name);
    }
    if (!rule.special()) {
      throw new Problem(
              Code.BAD_OPERAND, name, "{} cannot read the special register `{}`", owner, name)
          .help("`mov` it to a register first");
    }
    if (type.kind() == PtxType.Kind.FLOAT
        || !(special.canBeReadAs(type.bits())
            || (rule.relaxed() && type.bits() < special.type().bits()))) {
      throw new Problem(
          Code.TYPE_MISMATCH,
          name,
          "{} takes {} here, but `{}` is {}",
          owner,
          type,
          name,
          special.type());
    }
    return new Argument.Special(special, lane);
  }

  void requireType(Name name, PtxType declared, PtxType wanted, OperandRule rule) {
    if (declared == wanted) {
      return;
    }
    boolean untyped = declared.kind() == PtxType.Kind.BITS || wanted.kind() == PtxType.Kind.BITS;
    boolean sameKind =
        untyped || (wanted.isInteger() && (declared.isInteger() || declared == PtxType.F16X2));
    boolean fits =
        declared.bits() == wanted.bits() || (rule.relaxed() && declared.bits() > wanted.bits());
    if (!sameKind || !fits) {
      var problem =
          new Problem(
              Code.TYPE_MISMATCH,
              name,
              "{} takes {} here, but `{}` is {}",
              owner,
              wanted,
              name,
              declared);
      if (declared == PtxType.PRED || wanted == PtxType.PRED) {
        throw problem.help(
            "`setp` makes a predicate from a number, and `selp` a number from a predicate");
      }
      throw problem.help(
          fits
              ? "convert it with `cvt`, or keep its bits with `mov.b" + wanted.bits() + "`"
              : "convert it with `cvt`");
    }
  }
}
