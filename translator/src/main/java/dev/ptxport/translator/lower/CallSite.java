package dev.ptxport.translator.lower;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.OperandChecker;
import dev.ptxport.translator.check.OperandRule;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.check.Scope;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Slot;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.Heading;
import dev.ptxport.translator.syntax.InitialValue;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks one {@code call} against its callee's declaration, and lowers it. */
public final class CallSite {
  private final Site site;
  private final Builder ir;
  private final Scope scope;
  private final List<Value> arguments = new ArrayList<>();

  private CallSite(Site site) {
    this.site = site;
    this.ir = site.ir;
    this.scope = site.function.scope;
  }

  /**
   * {@code call (results), callee, (arguments), prototype}, of which only the callee is required.
   */
  public static void lower(Site site) {
    Deque<Operand> operands = new ArrayDeque<>();
    for (int i = 0; i < site.operandCount(); i++) {
      operands.add(site.unchecked(i));
    }
    Operand.Group results =
        operands.size() > 1 && operands.getFirst() instanceof Operand.Group
            ? (Operand.Group) operands.removeFirst()
            : null;
    Operand.Name callee = OperandChecker.name(operands.removeFirst(), "the function to call");
    Operand.Group inputs =
        operands.peekFirst() instanceof Operand.Group
            ? (Operand.Group) operands.removeFirst()
            : null;
    new CallSite(site).lower(callee, results, inputs, operands);
  }

  private void lower(
      Operand.Name name,
      Operand.@Nullable Group results,
      Operand.@Nullable Group inputs,
      Deque<Operand> rest) {
    Binding target = scope.resolve(name, "function");
    Heading heading = headingOf(name, target, rest.pollFirst());
    if (!rest.isEmpty()) {
      throw new Problem(Code.BAD_CALL, rest.getFirst(), "this operand is one too many")
          .help("write `call (results), function, (arguments)`");
    }
    var convention = new CallingConvention(heading);
    List<Operand> actuals = matching(name, heading, inputs, heading.parameters(), "argument");
    List<Operand> receivers = matching(name, heading, results, heading.results(), "result");
    for (int i = 0; i < heading.parameters().size(); i++) {
      pass(
          i < actuals.size() ? actuals.get(i) : null,
          heading.parameters().get(i),
          convention,
          true);
    }
    for (int i = 0; i < receivers.size(); i++) {
      if (convention.isByAddress(heading.results().get(i))) {
        pass(receivers.get(i), heading.results().get(i), convention, false);
      }
    }
    Iterator<Value> returned =
        (target instanceof Binding.Callee callee
                ? ir.call(callee.function(), arguments)
                : ir.callIndirect(
                    ir.wide(ir.bits(ir.peek(((Register) target).low()))),
                    convention.signature(),
                    arguments))
            .iterator();
    for (int i = 0; i < receivers.size(); i++) {
      Declaration formal = heading.results().get(i);
      if (!convention.isByAddress(formal)) {
        receive(
            receivers.get(i),
            formal,
            CallingConvention.words(formal).stream().map(_ -> returned.next()).toList());
      }
    }
  }

  private Heading headingOf(Operand.Name name, Binding target, @Nullable Operand prototype) {
    if (target instanceof Binding.Callee callee && !callee.kernel() && prototype == null) {
      return callee.heading();
    }
    if (!(target instanceof Register register) || register.type().bits() < 32) {
      throw new Problem(
          Code.BAD_CALL, name, "`{}` is {}, which cannot be called like this", name, target.kind());
    }
    if (prototype == null) {
      throw new Problem(Code.BAD_CALL, name, "a call through a register needs a prototype")
          .help("name a `.callprototype` or `.calltargets` label as the last operand");
    }
    Operand.Name list =
        OperandChecker.name(prototype, "the label of a `.callprototype` or `.calltargets`");
    Binding described = scope.resolve(list, "prototype");
    if (described instanceof Binding.Prototype(Heading heading)) {
      return heading;
    }
    // A table of functions describes a call by its first entry.
    InitialValue value =
        described instanceof Binding.Memory table ? table.declaration().initialValue() : null;
    if (value != null && !value.references().isEmpty()) {
      return scope
          .resolve(value.references().getFirst().target(), Binding.Callee.class, "function")
          .heading();
    }
    throw new Problem(
        Code.BAD_CALL, list, "expected a call prototype, but `{}` is {}", list, described.kind());
  }

  private static List<Operand> matching(
      Operand.Name callee,
      Heading heading,
      Operand.@Nullable Group given,
      List<Declaration> formals,
      String noun) {
    List<Operand> actuals = given == null ? List.of() : given.elements();
    boolean omitsUnsized = actuals.size() == formals.size() - 1 && formals.getLast().size() == 0;
    if (actuals.size() != formals.size() && !omitsUnsized) {
      throw new Problem(
              Code.BAD_CALL,
              given == null ? callee : given,
              "`{}` has {}, but the call has {}",
              callee,
              Problem.count(formals.size(), noun),
              actuals.size())
          .see(heading.name(), "it is declared");
    }
    return actuals;
  }

  private void pass(
      @Nullable Operand actual, Declaration formal, CallingConvention convention, boolean input) {
    if (actual == null || (actual instanceof Operand.Sink && convention.isByAddress(formal))) {
      arguments.add(Variables.slot(formal).offset());
      return;
    }
    Binding.Memory variable = parameterVariable(actual, formal);
    if (variable == null) {
      site.readAll(checked(actual, formal, false), formal.type())
          .forEach(value -> arguments.add(ir.bits(value)));
    } else if (convention.isByAddress(formal)) {
      arguments.add(
          input && variable.declaration().size() > 0 ? copyOf(variable) : variable.offset());
    } else {
      arguments.addAll(
          CallingConvention.load(
              ir, Address.local(variable.offset()), CallingConvention.words(formal)));
    }
  }

  /** The callee may write to its parameter, and the same variable may take the result. */
  private Value copyOf(Binding.Memory variable) {
    Declaration declared = variable.declaration();
    long words = Math.ceilDiv(declared.size(), Long.BYTES);
    var copy =
        new Slot(
            declared.name().toString(),
            words * Long.BYTES,
            Math.max(declared.alignment(), Long.BYTES));
    ir.repeat(
        Value.i64(words),
        word -> {
          Value offset = ir.mul(word, Long.BYTES);
          ir.store(
              ir.offset(copy.address(), offset),
              ir.load(Type.I64, ir.offset(Address.local(variable.offset()), offset)));
        });
    return copy.offset();
  }

  private void receive(Operand receiver, Declaration formal, List<Value> words) {
    Binding.Memory variable = parameterVariable(receiver, formal);
    if (variable != null) {
      CallingConvention.store(ir, Address.local(variable.offset()), words);
    } else if (!(receiver instanceof Operand.Sink)) {
      site.writeAll(checked(receiver, formal, true), formal.type(), words);
    }
  }

  private Binding.@Nullable Memory parameterVariable(Operand actual, Declaration formal) {
    if (!(actual instanceof Operand.Name name
        && scope.find(name.identifier(), name.start()) instanceof Binding.Memory variable)) {
      return null;
    }
    if (variable.space() != StateSpace.PARAM) {
      throw new Problem(
          Code.BAD_CALL,
          actual,
          "a call takes registers, constants and `.param` variables, but `{}` is {}",
          name,
          variable.kind());
    }
    if (formal.type() == PtxType.PRED
        || (formal.size() != 0 && variable.declaration().size() != formal.size())) {
      throw new Problem(
          Code.BAD_CALL,
          actual,
          "`{}` has {}, but `{}` has {}",
          name,
          Problem.count(variable.declaration().size(), "byte"),
          formal.name(),
          formal.size());
    }
    return variable;
  }

  private Argument checked(Operand actual, Declaration formal, boolean destination) {
    if (formal.array()) {
      throw new Problem(
          Code.BAD_CALL,
          actual,
          "`{}` is an array, so this must be a `.param` array of its size",
          formal.name());
    }
    OperandRule rule =
        OperandRule.of(
            formal.type(), formal.lanes() == 1 ? OperandRule.SCALAR : formal.lanes(), destination);
    return site.function.checker.check(actual, rule, formal.name());
  }
}
