package dev.ptxport.translator.check;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.Operand.Name;
import dev.ptxport.translator.syntax.PtxType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Holds operands to their rules. */
public final class OperandChecker {
  private static final OperandRule PREDICATE =
      OperandRule.of(PtxType.PRED, OperandRule.SCALAR, false);

  private final Scope scope;
  private final AddressChecker addresses;

  private final NameChecker names;
  private final Owner owner = new Owner();

  public OperandChecker(Scope scope) {
    this.scope = scope;
    this.addresses = new AddressChecker(scope);
    this.names = new NameChecker(scope, addresses, owner);
  }

  public Argument guard(Operand predicate) {
    return check(predicate, PREDICATE, "a guard");
  }

  /** {@code of} is a mnemonic, or the words that a message calls the operand's place. */
  public Argument check(Operand operand, OperandRule rule, Object of) {
    owner.set(of);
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
      throw new Problem(Code.BAD_OPERAND, pair, "{} takes no `|` here", owner);
    }
    return new Argument.Pair(value(pair.first(), rule), value(pair.second(), second));
  }

  private Argument immediate(Operand operand, OperandRule rule) {
    if (!(operand.bare() instanceof Operand.Whole whole)) {
      throw new Problem(Code.BAD_OPERAND, operand, "{} takes an integer constant here", owner);
    }
    List<Long> allowed = rule.allowed();
    if (!allowed.isEmpty() && !allowed.contains(whole.value())) {
      String choices =
          allowed.size() > 6
              ? allowed.getFirst() + " to " + allowed.getLast()
              : Problem.oneOf(allowed);
      throw new Problem(
          Code.BAD_OPERAND, operand, "{} takes {} here, found {}", owner, choices, whole.value());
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
        names.requireType(name, lanes.getFirst().type(), type, rule);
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
                .mapToObj(lane -> names.special(name, special, lane, type, rule))
                .toList(),
            type);
      }
    }
    if (rule.lanes() > 0 && !(operand instanceof Operand.Sink && rule.sinkable())) {
      throw new Problem(
              Code.BAD_OPERAND, operand, "{} takes a vector of {} here", owner, rule.lanes())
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
          Code.BAD_OPERAND, vector, "{} takes {} here, found a vector of {}", owner, wanted, lanes);
    }
    return rule.type();
  }

  private Argument scalar(Operand written, PtxType type, OperandRule rule, boolean sinkable) {
    if (written instanceof Name name) {
      return names.named(name, type, rule);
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
          owner);
    }
    return switch (operand) {
      case Name name -> names.named(name, type, rule);
      case Operand.Whole whole -> whole(whole, type);
      case Operand.Real real -> real(real, type);
      case Operand.Negated negated -> negated(negated, type, rule);
      case Operand.Sum sum -> sum(sum, type, rule);
      case Operand.Element element when rule.symbolic() -> addresses.addressOf(element, type);
      case Operand.Memory _ ->
          throw new Problem(
                  Code.BAD_OPERAND, written, "{} takes a value here, not an address", owner)
              .help("read memory with `ld` first");
      default ->
          throw new Problem(
              Code.BAD_OPERAND, written, "{} takes a register or a constant here", owner);
    };
  }

  private Argument whole(Operand.Whole whole, PtxType type) {
    if (type.kind() == PtxType.Kind.FLOAT
        || type.kind() == PtxType.Kind.FORMAT
        || type == PtxType.B128) {
      var problem =
          new Problem(Code.TYPE_MISMATCH, whole, "{} takes {} here, found an integer", owner, type);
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
          owner,
          type);
    }
    return new Argument.Constant(real.bitsIn(type.bits()));
  }

  private Argument negated(Operand.Negated negated, PtxType type, OperandRule rule) {
    if (negated.logical() ? type == PtxType.PRED : rule.negatable()) {
      Argument inner = names.named(negated.name(), type, rule);
      if (inner instanceof Register register) {
        return new Argument.Adjusted(register, true, 0, null);
      }
      if (inner instanceof Argument.Adjusted selected) {
        return new Argument.Adjusted(selected.register(), true, 0, selected.selector());
      }
    }
    throw new Problem(Code.BAD_OPERAND, negated, "this operand of {} cannot be negated", owner);
  }

  private Argument sum(Operand.Sum sum, PtxType type, OperandRule rule) {
    Argument base = names.named(sum.base(), type, rule);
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
}
