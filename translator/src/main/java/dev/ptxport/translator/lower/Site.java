package dev.ptxport.translator.lower;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.Mnemonic;
import dev.ptxport.translator.check.OperandChecker;
import dev.ptxport.translator.check.OperandRule;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import dev.ptxport.translator.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One checked instruction, as its lowering sees it. Operands are numbered from 0, as written. They
 * arrive and leave in the types that their rules name, whatever registers hold them.
 *
 * <p>A destination may be the same register as a source, so read all before writing any.
 */
public final class Site extends Emitter {
  final FunctionLowering function;
  private final Statement.Instruction instruction;
  private final Mnemonic<Meaning> mnemonic;
  private final Argument[] arguments;
  private final Value guard;

  Site(
      FunctionLowering function,
      Statement.Instruction instruction,
      Mnemonic<Meaning> mnemonic,
      Argument[] arguments,
      Value guard) {
    super(function.ir, function.module);
    this.function = function;
    this.instruction = instruction;
    this.mnemonic = mnemonic;
    this.arguments = arguments;
    this.guard = guard;
  }

  // The mnemonic

  /** Whether it has a modifier, which is given without its dot. */
  public boolean has(String modifier) {
    return mnemonic.has(modifier);
  }

  public Mnemonic<Meaning> mnemonic() {
    return mnemonic;
  }

  /** The first type among the modifiers. */
  public PtxType type() {
    return type(0);
  }

  public PtxType type(int which) {
    return mnemonic.types().get(which);
  }

  public StateSpace space() {
    return mnemonic.space();
  }

  /** The module's target: 80 for {@code sm_80}. */
  public int architecture() {
    return function.target.architecture();
  }

  /** The module's ISA version: 64 for PTX 6.4. */
  public int isaVersion() {
    return function.target.version();
  }

  public Value guard() {
    return guard;
  }

  // Sources

  public int operandCount() {
    return arguments.length;
  }

  public Argument argument(int operand) {
    return arguments[operand];
  }

  /** A scalar: a float for {@code .f32} and {@code .f64}, and otherwise an integer or a boolean. */
  public Value in(int operand) {
    return ir.bitcast(inBits(operand), Register.irType(typeOf(operand)));
  }

  /** A scalar that is only moved, as an integer or a float, whichever is at hand. */
  public Value inBits(int operand) {
    return read(single(arguments[operand]), typeOf(operand));
  }

  /** The elements of a vector, or a scalar alone. A 128-bit value is two, the low half first. */
  public List<Value> inAll(int operand) {
    PtxType type =
        arguments[operand] instanceof Argument.Tuple tuple ? tuple.type() : typeOf(operand);
    return readAll(arguments[operand], typeOf(operand)).stream()
        .map(value -> ir.bitcast(value, Register.irType(type)))
        .toList();
  }

  /** Like {@link #inAll}, for values that are only moved. */
  public List<Value> inAllBits(int operand) {
    return readAll(arguments[operand], typeOf(operand));
  }

  /** An operand whose rule is {@code any}: a boolean if it is a predicate, or else a number. */
  public Value inPredicateOr(int operand, PtxType number) {
    Operand written = unchecked(operand);
    PtxType type = function.checker.isPredicate(written) ? PtxType.PRED : number;
    OperandRule rule = OperandRule.of(type, OperandRule.SCALAR, false);
    return ir.bits(read(single(function.checker.check(written, rule, mnemonic)), type));
  }

  /** The value of an operand whose rule is {@code #}. */
  public long immediate(int operand) {
    return ((Argument.Constant) arguments[operand]).bits();
  }

  /** Whether a {@code -} stands before an operand. Unlike {@code !}, it is left to the lowering. */
  public boolean isNegated(int operand) {
    return arguments[operand] instanceof Argument.Adjusted adjusted && adjusted.negated();
  }

  /** The selector of an operand, such as {@code b0}, which is left to the lowering. */
  public @Nullable String selector(int operand) {
    return arguments[operand] instanceof Argument.Adjusted adjusted ? adjusted.selector() : null;
  }

  /** The list that an operand whose rule is {@code any} names. */
  public Binding.BranchTable branchTable(int operand) {
    Operand.Name name =
        OperandChecker.name(unchecked(operand), "the label of a `.branchtargets` list");
    return function.scope.resolve(name, Binding.BranchTable.class, "list of branch targets");
  }

  Operand unchecked(int operand) {
    return ((Argument.Unchecked) arguments[operand]).operand();
  }

  public Address address(int operand) {
    return Locations.address(ir, (Argument.Location) arguments[operand]);
  }

  // Destinations

  public void out(int operand, Value value) {
    write(single(arguments[operand]), typeOf(operand), value);
  }

  /** The counterpart of {@link #inAll}. */
  public void outAll(int operand, List<Value> values) {
    writeAll(
        arguments[operand] instanceof Argument.Pair pair ? pair.first() : arguments[operand],
        typeOf(operand),
        values);
  }

  /** Writes the predicate after the {@code |} of an operand, if there is one. */
  public void outSecond(int operand, Supplier<Value> predicate) {
    if (arguments[operand] instanceof Argument.Pair pair) {
      write(pair.second(), PtxType.PRED, predicate.get());
    }
  }

  /** The carry flag, which only extended-precision instructions touch. */
  public Value carry() {
    return ir.get(function.carry);
  }

  public void setCarry(Value carry) {
    assign(function.carry, carry);
  }

  /** The function that this instruction stands in. */
  public Frame frame() {
    return function.frame;
  }

  // Errors that a form's notation cannot express

  public Problem invalid(String message, Object... details) {
    return new Problem(Code.BAD_MODIFIER, instruction.mnemonicSpan(), message, details);
  }

  public Problem invalidOperand(int operand, String message, Object... details) {
    return new Problem(Code.BAD_OPERAND, span(operand), message, details);
  }

  public Problem unsupported(String reason) {
    return new Problem(
            Code.UNSUPPORTED_INSTRUCTION,
            instruction.mnemonicSpan(),
            "this `{}` is not supported",
            mnemonic)
        .help(reason)
        .about(mnemonic.form().opcode());
  }

  public Span span(int operand) {
    return instruction.operands().get(operand);
  }

  // Registers

  private PtxType typeOf(int operand) {
    return mnemonic.rules().get(operand).type();
  }

  private static Argument single(Argument argument) {
    Argument first = argument instanceof Argument.Pair pair ? pair.first() : argument;
    return first instanceof Argument.Tuple tuple ? tuple.elements().getFirst() : first;
  }

  List<Value> readAll(Argument argument, PtxType type) {
    if (argument instanceof Argument.Tuple tuple) {
      List<Value> values = new ArrayList<>(tuple.elements().size());
      tuple.elements().forEach(element -> values.addAll(readAll(element, tuple.type())));
      return List.copyOf(values);
    }
    if (type == PtxType.B128 && argument instanceof Register register) {
      return List.of(ir.peek(register.low()), ir.peek(requireNonNull(register.high())));
    }
    return List.of(read(argument, type));
  }

  private Value read(Argument argument, PtxType type) {
    Type wanted = Register.irType(type);
    Value value =
        switch (argument) {
          case Register register -> ir.peek(register.low());
          case Argument.Constant constant -> Value.constant(wanted, constant.bits());
          case Argument.Adjusted adjusted -> readAdjusted(ir, adjusted);
          case Argument.Special special -> module.dialect.specialRegisters().apply(this, special);
          case Argument.Location location -> Locations.number(ir, location);
          case Argument.FunctionAddress address -> address.callee().function().address().value();
          case Argument.Sink _ -> Value.constant(wanted, 0);
          default -> throw new IllegalStateException("not a value: " + argument);
        };
    return value.type().bits() == wanted.bits()
        ? value
        : ir.resize(ir.bits(value), Type.integer(wanted.bits()), false);
  }

  static Value readAdjusted(Builder ir, Argument.Adjusted adjusted) {
    Value value = ir.bits(ir.peek(adjusted.register().low()));
    return value.type() == Type.BOOL ? ir.not(value) : ir.add(value, adjusted.addend());
  }

  void writeAll(Argument argument, PtxType type, List<Value> values) {
    if (argument instanceof Argument.Tuple tuple) {
      int each = values.size() / tuple.elements().size();
      for (int i = 0; i < tuple.elements().size(); i++) {
        writeAll(tuple.elements().get(i), tuple.type(), values.subList(i * each, (i + 1) * each));
      }
    } else if (type == PtxType.B128 && argument instanceof Register register) {
      assign(register.low(), values.get(0));
      assign(requireNonNull(register.high()), values.get(1));
    } else {
      write(argument, type, values.getFirst());
    }
  }

  private void write(Argument argument, PtxType type, Value value) {
    if (argument == Argument.Sink.SINK) {
      return;
    }
    Register register =
        argument instanceof Argument.Adjusted adjusted ? adjusted.register() : (Register) argument;
    int bits = register.low().type().bits();
    Value sized =
        value.type().bits() == bits
            ? value
            : ir.resize(ir.bits(value), Type.integer(bits), type.isSigned());
    assign(register.low(), sized);
    if (register.high() != null) {
      assign(register.high(), type.isSigned() ? ir.ashr(sized, 63) : Value.i64(0));
    }
  }

  private void assign(Variable variable, Value value) {
    boolean selects =
        guard != Value.TRUE && mnemonic.form().meaning().guarding() == Meaning.Guarding.SELECT;
    ir.set(
        variable,
        selects ? ir.select(guard, value, ir.bitcast(ir.peek(variable), value.type())) : value);
  }
}
