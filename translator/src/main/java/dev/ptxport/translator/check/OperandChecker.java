package dev.ptxport.translator.check;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.syntax.Identifier;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.Operand.Name;
import dev.ptxport.translator.syntax.PtxType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Holds operands to their rules, and resolves their names. */
public final class OperandChecker {
  private static final OperandRule PREDICATE =
      OperandRule.of(PtxType.PRED, OperandRule.SCALAR, false);

  private final Scope scope;
  private final AddressChecker addresses;

  /** What the operands belong to, for messages. */
  private Object user = "";

  public OperandChecker(Scope scope) {
    this.scope = scope;
    this.addresses = new AddressChecker(scope);
  }

  public Argument guard(Operand predicate) {
    return check(predicate, PREDICATE, "a guard");
  }

  /** {@code owner} is a mnemonic, or the words that a message calls the operand's place. */
  public Argument check(Operand operand, OperandRule rule, Object owner) {
    user = owner;
    return switch (rule.kind()) {
      case VALUE -> operand instanceof Operand.Pair pair ? pair(pair, rule) : value(operand, rule);
      case ADDRESS -> addresses.access(operand, rule.space());
      case IMMEDIATE -> immediate(operand, rule);
      case LABEL ->
          new Argument.Target(
              scope.resolve(name(operand, "a label"), Binding.Label.class, "label").block());
      case ANY -> new Argument.Unchecked(operand);
    };
  }

  /** Whether an operand is a predicate register, negated or not. */
  public boolean isPredicate(Operand operand) {
    Operand plain = operand instanceof Operand.Negated negated ? negated.name() : operand;
    return plain instanceof Name name
        && scope.find(name.identifier(), name.start()) instanceof Register register
        && register.type() == PtxType.PRED;
  }

  public static Name name(Operand operand, String wanted) {
    if (operand instanceof Name name) {
      return name;
    }
    throw new Problem(Code.BAD_OPERAND, operand, "expected {}", wanted);
  }

  private Argument pair(Operand.Pair pair, OperandRule rule) {
    OperandRule second = rule.second();
    if (second == null) {
      throw new Problem(Code.BAD_OPERAND, pair, "{} takes no `|` here", user());
    }
    return new Argument.Pair(value(pair.first(), rule), value(pair.second(), second));
  }

  private Argument immediate(Operand operand, OperandRule rule) {
    if (!(operand.bare() instanceof Operand.Whole whole)) {
      throw new Problem(Code.BAD_OPERAND, operand, "{} takes an integer constant here", user());
    }
    List<Long> allowed = rule.allowed();
    if (!allowed.isEmpty() && !allowed.contains(whole.value())) {
      String choices =
          allowed.size() > 6
              ? allowed.getFirst() + " to " + allowed.getLast()
              : Problem.oneOf(allowed);
      throw new Problem(
          Code.BAD_OPERAND, operand, "{} takes {} here, found {}", user(), choices, whole.value());
    }
    return new Argument.Constant(whole.value());
  }

  private Argument value(Operand operand, OperandRule rule) {
    if (operand instanceof Operand.Vector vector) {
      return vector(vector, rule);
    }
    if (rule.lanes() != OperandRule.SCALAR && operand instanceof Name name) {
      if (scope.find(name.identifier(), name.start())
          instanceof Binding.VectorRegister(List<Register> lanes)) {
        PtxType type = laneType(name, lanes.size(), rule);
        requireType(name, lanes.getFirst().type(), type, rule);
        return new Argument.Tuple(List.copyOf(lanes), type);
      }
      SpecialRegister special =
          rule.special() && name.identifier().number() < 0
              ? SpecialRegister.named(name.toString())
              : null;
      if (special != null && special.isVector()) {
        PtxType type = laneType(name, 4, rule);
        return new Argument.Tuple(
            IntStream.range(0, 4)
                .mapToObj(lane -> special(name, special, lane, type, rule))
                .toList(),
            type);
      }
    }
    if (rule.lanes() > 0 && !(operand instanceof Operand.Sink && rule.sinkable())) {
      throw new Problem(
              Code.BAD_OPERAND, operand, "{} takes a vector of {} here", user(), rule.lanes())
          .help("list the elements in braces");
    }
    return scalar(operand, rule.type(), rule, rule.sinkable());
  }

  private Argument vector(Operand.Vector vector, OperandRule rule) {
    PtxType type = laneType(vector, vector.elements().size(), rule);
    List<Argument> elements = new ArrayList<>(vector.elements().size());
    int width = 0;
    for (Operand element : vector.elements()) {
      Argument checked = scalar(element, type, rule, rule.destination() || rule.sinkable());
      if (checked instanceof Register register) {
        if (width != 0 && width != register.type().bits()) {
          throw new Problem(
              Code.TYPE_MISMATCH, element, "the registers of a vector must be of one size");
        }
        width = register.type().bits();
      }
      elements.add(checked);
    }
    return new Argument.Tuple(elements, type);
  }

  private PtxType laneType(Operand vector, int lanes, OperandRule rule) {
    if (rule.lanes() == OperandRule.PACKED) {
      PtxType type =
          Integer.bitCount(lanes) == 1 && lanes <= 4
              ? PtxType.named("b" + rule.type().bits() / lanes)
              : null;
      if (type == null) {
        throw new Problem(
            Code.BAD_OPERAND, vector, "{} cannot be split into {} parts", rule.type(), lanes);
      }
      return type;
    }
    // Braces around one register are allowed where a vector could stand.
    if (lanes != rule.lanes() && !(lanes == 1 && rule.lanes() == OperandRule.SCALAR)) {
      String wanted =
          rule.lanes() == OperandRule.SCALAR ? "a scalar" : "a vector of " + rule.lanes();
      throw new Problem(
          Code.BAD_OPERAND,
          vector,
          "{} takes {} here, found a vector of {}",
          user(),
          wanted,
          lanes);
    }
    return rule.type();
  }

  private Argument scalar(Operand written, PtxType type, OperandRule rule, boolean sinkable) {
    if (written instanceof Name name) {
      return named(name, type, rule);
    }
    Operand operand = written.bare();
    if (operand instanceof Operand.Sink && sinkable) {
      return Argument.Sink.SINK;
    }
    if (rule.destination()) {
      throw new Problem(
          Code.BAD_OPERAND,
          written,
          "{} writes its result here, so this must be a register",
          user());
    }
    return switch (operand) {
      case Name name -> named(name, type, rule);
      case Operand.Whole whole -> whole(whole, type);
      case Operand.Real real -> real(real, type);
      case Operand.Negated negated -> negated(negated, type, rule);
      case Operand.Sum sum -> sum(sum, type, rule);
      case Operand.Element element when rule.symbolic() -> addresses.addressOf(element, type);
      case Operand.Memory _ ->
          throw new Problem(
                  Code.BAD_OPERAND, written, "{} takes a value here, not an address", user())
              .help("read memory with `ld` first");
      default ->
          throw new Problem(
              Code.BAD_OPERAND, written, "{} takes a register or a constant here", user());
    };
  }

  private Argument whole(Operand.Whole whole, PtxType type) {
    if (type.kind() == PtxType.Kind.FLOAT
        || type.kind() == PtxType.Kind.FORMAT
        || type == PtxType.B128) {
      var problem =
          new Problem(
              Code.TYPE_MISMATCH, whole, "{} takes {} here, found an integer", user(), type);
      throw type == PtxType.F32 || type == PtxType.F64
          ? problem.help("write `{}.0`", whole.value())
          : problem.help("`mov` the bits to a register first");
    }
    return new Argument.Constant(type == PtxType.PRED && whole.value() != 0 ? 1 : whole.value());
  }

  private Argument real(Operand.Real real, PtxType type) {
    if (type != PtxType.F32
        && type != PtxType.F64
        && type != (real.single() ? PtxType.B32 : PtxType.B64)) {
      throw new Problem(
          Code.TYPE_MISMATCH,
          real,
          "{} takes {} here, found a floating-point constant",
          user(),
          type);
    }
    return new Argument.Constant(real.bitsIn(type.bits()));
  }

  private Argument negated(Operand.Negated negated, PtxType type, OperandRule rule) {
    if (negated.logical() ? type == PtxType.PRED : rule.negatable()) {
      Argument inner = named(negated.name(), type, rule);
      if (inner instanceof Register register) {
        return new Argument.Adjusted(register, true, 0, null);
      }
      if (inner instanceof Argument.Adjusted selected) {
        return new Argument.Adjusted(selected.register(), true, 0, selected.selector());
      }
    }
    throw new Problem(Code.BAD_OPERAND, negated, "this operand of {} cannot be negated", user());
  }

  private Argument sum(Operand.Sum sum, PtxType type, OperandRule rule) {
    Argument base = named(sum.base(), type, rule);
    if (base instanceof Argument.Location) {
      return addresses.addressOf(sum, type);
    }
    if (base instanceof Register register
        && (type.isInteger() || type.kind() == PtxType.Kind.BITS)
        && type != PtxType.B128) {
      return new Argument.Adjusted(register, false, sum.offset(), null);
    }
    throw new Problem(
        Code.UNSUPPORTED_FEATURE,
        sum,
        "a constant can be added only to an integer register or a variable's address");
  }

  private Argument named(Name name, PtxType type, OperandRule rule) {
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
                user(),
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

  private Argument special(
      Name name, SpecialRegister special, int lane, PtxType type, OperandRule rule) {
    if (rule.destination()) {
      throw new Problem(Code.READ_ONLY, name, "the special register `{}` cannot be written", name);
    }
    if (!rule.special()) {
      throw new Problem(
              Code.BAD_OPERAND, name, "{} cannot read the special register `{}`", user(), name)
          .help("`mov` it to a register first");
    }
    if (type.kind() == PtxType.Kind.FLOAT
        || !(special.canBeReadAs(type.bits())
            || (rule.relaxed() && type.bits() < special.type().bits()))) {
      throw new Problem(
          Code.TYPE_MISMATCH,
          name,
          "{} takes {} here, but `{}` is {}",
          user(),
          type,
          name,
          special.type());
    }
    return new Argument.Special(special, lane);
  }

  private void requireType(Name name, PtxType declared, PtxType wanted, OperandRule rule) {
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
              user(),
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

  private String user() {
    return user instanceof String words ? words : "`" + user + "`";
  }
}
