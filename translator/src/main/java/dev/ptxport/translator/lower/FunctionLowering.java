package dev.ptxport.translator.lower;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.Header;
import dev.ptxport.translator.check.Mnemonic;
import dev.ptxport.translator.check.OperandChecker;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.check.Scope;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.support.Batches;
import dev.ptxport.translator.support.Cancellation;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.Item;
import dev.ptxport.translator.syntax.Linkage;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.StateSpace;
import dev.ptxport.translator.syntax.Statement;
import dev.ptxport.translator.syntax.Unreadable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks and lowers one function's body, statement by statement, going on after each error. */
final class FunctionLowering {
  final ModuleContext module;
  final Header.Target target;
  final Scope scope;
  final OperandChecker checker;
  final Builder ir;
  final Frame frame;
  final Variable carry = new Variable(Type.BOOL);

  private final Item.Callable source;
  private final Function function;
  private final Problems problems = new Problems();
  private final List<Storage> statics = new ArrayList<>();
  private final Builder prologue;

  /** For each open block, where those of its labels lead that are still to come. */
  private final Deque<Iterator<Block>> labelsAhead = new ArrayDeque<>();

  private boolean readable = true;

  FunctionLowering(
      ModuleContext module, Header.Target target, Item.Callable source, Function function) {
    this.module = module;
    this.target = target;
    this.source = source;
    this.function = function;
    scope = new Scope(module.scope);
    checker = new OperandChecker(scope);
    ir = new Builder(function);
    prologue = new Builder(function);
    frame = new Frame(prologue, function.newBlock());
  }

  Definition lower(List<Declaration> moduleRegisters) {
    scope.open();
    moduleRegisters.forEach(range -> ThreadVariables.declareIn(scope, range, source.kernel()));
    Deque<Statement> body = requireNonNull(source.body());

    Directives.check(source, problems);

    // The parameters share a scope with the body's outermost block.
    var outermost = (Statement.Open) body.removeFirst();
    body.removeLast();
    scope.open();
    ir.at(source.span().start());
    var formals = new Formals(this, source);
    formals.receive();
    ir.jump(prologue.block());
    Block first = function.newBlock();
    ir.continueIn(first);
    declareLabels(outermost);
    // Statements are dropped as they are lowered, so the two forms never both fill memory.
    for (Statement statement = body.pollFirst();
        statement != null && !problems.isFull();
        statement = body.pollFirst()) {
      Cancellation.check();
      try {
        lower(statement);
      } catch (Problem problem) {
        problems.add(problem);
      } catch (Scope.AlreadyReported _) {
        readable = false;
      }
    }
    ir.jump(frame.exit());
    ir.continueIn(frame.exit());
    frame.release(ir);
    ir.ret(formals.results());
    prologue.jump(first);
    return new Definition(
        function,
        source.heading(),
        source.kernel(),
        source.linkage(),
        statics,
        problems,
        readable && problems.isEmpty());
  }

  private void lower(Statement statement) {
    switch (statement) {
      case Statement.Instruction instruction -> lower(instruction);
      case Statement.Mark.LABEL -> {
        Block block = labelsAhead.getLast().next();
        ir.jump(block);
        ir.continueIn(block);
      }
      case Declaration declaration -> declare(declaration);
      case Statement.Open block -> {
        scope.open();
        declareLabels(block);
      }
      case Statement.Mark.CLOSE -> {
        scope.close();
        labelsAhead.removeLast();
      }
      case Statement.BranchTargets list -> scope.declare(list.name(), branchTable(list));
      case Statement.CallTargets list ->
          scope.declare(
              list.name(),
              new Binding.Prototype(
                  list.functions().stream()
                      .map(name -> scope.resolve(name, Binding.Callee.class, "function"))
                      .toList()
                      .getFirst()
                      .heading()));
      case Statement.Prototype prototype ->
          scope.declare(prototype.name(), new Binding.Prototype(prototype.heading()));
      case Unreadable text -> scope.excuse(text);
    }
  }

  private void lower(Statement.Instruction instruction) {
    ir.at(instruction.start());
    Value guard =
        instruction.guard() == null ? Value.TRUE : guardOf(checker.guard(instruction.guard()));
    Mnemonic<Meaning> mnemonic = module.dialect.instructions().match(instruction, target);
    var arguments = new Argument[instruction.operands().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          checker.check(instruction.operands().get(i), mnemonic.rules().get(i), mnemonic);
    }
    var site = new Site(this, instruction, mnemonic, arguments, guard);
    Meaning meaning = mnemonic.form().meaning();
    if (guard != Value.TRUE && meaning.guarding() == Meaning.Guarding.BRANCH) {
      ir.when(guard, () -> meaning.lowering().accept(site));
    } else {
      meaning.lowering().accept(site);
    }
  }

  private Binding branchTable(Statement.BranchTargets list) {
    List<Block> targets =
        list.labels().stream()
            .map(label -> scope.resolve(label, Binding.Label.class, "label").block())
            .toList();
    var code = new Builder(function);
    var table = new Binding.BranchTable(code.block(), new Variable(Type.I32));
    Block outOfRange = function.newBlock();
    code.at(list.name().start());
    code.dispatch(
        code.get(table.index()), Stream.concat(targets.stream(), Stream.of(outOfRange)).toList());
    code.continueIn(outOfRange);
    code.trap(ControlBlock.Trap.BAD_TARGET);
    return table;
  }

  private Value guardOf(Argument predicate) {
    return predicate instanceof Argument.Adjusted negated
        ? Site.readAdjusted(ir, negated)
        : ir.get(((Register) predicate).low());
  }

  private void declare(Declaration declaration) {
    if (declaration.linkage() != Linkage.INTERNAL
        && declaration.space().compareTo(StateSpace.SHARED) < 0) {
      throw new Problem(
          Code.BAD_DECLARATION,
          declaration.name(),
          "a {} variable cannot have linkage",
          declaration.space());
    }
    if (declaration.repeats() == Declaration.SINGLE) {
      declare(declaration.name(), bind(declaration));
    } else {
      Supplier<Binding> members = () -> bind(declaration);
      scope.declareRange(
          declaration.name(),
          declaration.repeats(),
          declaration.space() == StateSpace.REG ? new Batches<>(members) : members);
    }
  }

  private Binding bind(Declaration declaration) {
    return switch (declaration.space()) {
      case REG -> Register.declare(declaration);
      case LOCAL, PARAM -> {
        Variables.requireSize(declaration);
        yield new Binding.Memory(
            declaration, Variables.slot(declaration).offset(), Binding.Memory.Role.VARIABLE);
      }
      default -> bindStatic(declaration);
    };
  }

  private Binding bindStatic(Declaration declaration) {
    if (declaration.linkage() == Linkage.EXTERN
        && module.scope.find(declaration.name().identifier(), declaration.name().start())
            instanceof Binding.Memory outer) {
      return outer;
    }
    Binding.Memory variable = Variables.declareStatic(declaration, module);
    Storage storage = Variables.storageOf(variable);
    if (storage != null && declaration.linkage() != Linkage.EXTERN) {
      Variables.define(storage, declaration, scope);
      statics.add(storage);
    }
    return variable;
  }

  /** Declares a name, or reports that it is taken. */
  void declare(Operand.Name name, Binding binding) {
    try {
      scope.declare(name, binding);
    } catch (Problem problem) {
      problems.add(problem);
    }
  }

  /** A label is known throughout its block, also before it stands. */
  private void declareLabels(Statement.Open opened) {
    List<Block> blocks = new ArrayList<>(opened.labels().size());
    for (Operand.Name label : opened.labels()) {
      blocks.add(function.newBlock());
      declare(label, new Binding.Label(blocks.getLast()));
    }
    labelsAhead.add(blocks.iterator());
  }
}
