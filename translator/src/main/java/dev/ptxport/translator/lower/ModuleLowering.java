package dev.ptxport.translator.lower;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.Header;
import dev.ptxport.translator.check.Scope;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.Heading;
import dev.ptxport.translator.syntax.Item;
import dev.ptxport.translator.syntax.Linkage;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import dev.ptxport.translator.syntax.Unreadable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes a module's items in order, declares their names, and hands out the functions as jobs. */
public final class ModuleLowering implements Consumer<Item> {
  /** Function addresses are small multiples of this, in the order of declaration. */
  public static final int FUNCTION_SPACING = 16;

  private final ModuleContext module;
  private final Problems problems;
  private final Consumer<Supplier<Definition>> jobs;
  private final Header header = new Header();
  private final Scope outermost;
  private final List<Storage> variables = new ArrayList<>();
  private final Set<Function> undefined = new LinkedHashSet<>();
  private final Map<Function, Function> aliases = new LinkedHashMap<>();
  private final ThreadVariables threadVariables = new ThreadVariables();
  private int functionCount;
  private boolean whole;

  /**
   * @param optimizer is applied to each function as soon as it is lowered
   * @param jobs receives the lowering of each function, to run on any thread
   */
  public ModuleLowering(
      Dialect dialect,
      Problems problems,
      Consumer<Function> optimizer,
      Consumer<Supplier<Definition>> jobs) {
    this.module = new ModuleContext(dialect, optimizer);
    this.problems = problems;
    this.jobs = jobs;
    this.outermost = new Scope(module.scope);
  }

  @Override
  public void accept(Item item) {
    header.accept(item, problems);
    try {
      switch (item) {
        case Declaration declaration -> declare(declaration);
        case Item.Callable callable -> declare(callable);
        case Item.Alias alias -> alias(alias);
        case Unreadable text -> module.scope.excuse(text);
        case Item.Version _, Item.Target _, Item.AddressSize _ -> {}
      }
    } catch (Problem problem) {
      problems.add(problem);
      if (item.span() instanceof Operand.Name name) {
        module.scope.excuse(new Unreadable(Set.of(name.identifier()), name));
      }
    } catch (Scope.AlreadyReported _) {
      // The syntax error that caused this is in the problems.
    }
  }

  /** Gives bodies to aliases and system calls, once all items have arrived. */
  public void finish(boolean readToEnd) {
    if (readToEnd) {
      header.finish(problems);
    }
    whole = readToEnd && !problems.hasInvalid();
    aliases.forEach((alias, original) ->
        module.define(alias, (code, parameters) -> code.ir.call(original, parameters)));
    for (Function function : undefined) {
      Routine routine = module.dialect.systemCalls().get(function.name());
      if (routine != null
          && function.signature().equals(new Signature(routine.parameters(), routine.results()))) {
        function.mark(Function.Trait.ROUTINE);
        // A copy at each call would multiply the time that a driver takes to build the kernel.
        function.mark(Function.Trait.NEVER_INLINE);
        module.define(function, routine.body());
      }
    }
  }

  /** Whether nothing at module level was skipped, so that what seems to be missing really is. */
  public boolean isWhole() {
    return whole;
  }

  /** The problem of using a {@link Function} or {@link Storage} that is only declared. */
  public Problem undefined(Object declared) {
    Operand.Name name = requireNonNull(module.declarations.get(declared));
    return new Problem(
            Code.UNSUPPORTED_EXTERN,
            name,
            "the {} `{}` is used, but this module does not define it",
            declared instanceof Function ? "function" : "variable",
            name)
        .help(
            "modules are translated one at a time; build without `-rdc`, and with the definition in the same source file");
  }

  /** The variables defined at module level, in order. */
  public List<Storage> variables() {
    return variables;
  }

  public Symbol constantBytes() {
    return module.constantBytes;
  }

  public long moduleLocalBytes() {
    return threadVariables.localBytes();
  }

  public int dynamicSharedAlignment() {
    return module.dynamicSharedAlignment.get();
  }

  private void declare(Declaration declaration) {
    Operand.Name name = declaration.name();
    if (declaration.space().compareTo(StateSpace.SHARED) < 0) {
      threadVariables.declare(declaration, header.target(), module.scope);
      return;
    }
    if (declaration.repeats() != Declaration.SINGLE) {
      throw new Problem(
          Code.UNSUPPORTED_FEATURE,
          name,
          "numbered variables are supported only inside a function");
    }
    Binding earlier = module.scope.find(name.identifier(), name.start());
    Binding.Memory variable =
        earlier instanceof Binding.Memory known && known.space() == declaration.space()
            ? known
            : Variables.declareStatic(declaration, module);
    Storage storage = Variables.storageOf(variable);
    if (declaration.linkage() != Linkage.EXTERN) {
      if (storage == null || storage.isDefined()) {
        throw module.scope.duplicate(name);
      }
      Variables.define(storage, declaration, outermost);
      if (declaration.type().kind() != PtxType.Kind.OPAQUE
          && declaration.space() != StateSpace.TEX) {
        variables.add(storage);
      }
    }
    if (!variable.equals(earlier)) {
      module.scope.declare(name, variable);
    }
  }

  private void declare(Item.Callable callable) {
    Heading heading = callable.heading();
    Operand.Name name = heading.name();
    if (name.identifier().isDotted()) {
      throw new Problem(Code.BAD_DECLARATION, name, "the name `{}` has a dot in it", name);
    }
    Stream.concat(heading.results().stream(), heading.parameters().stream())
        .forEach(ModuleLowering::checkFormal);
    Signature signature =
        callable.kernel()
            ? KernelParameters.signature(heading)
            : new CallingConvention(heading).signature();
    Function function;
    if (module.scope.find(name.identifier(), name.start()) instanceof Binding.Callee earlier) {
      function = earlier.function();
      if (earlier.kernel() != callable.kernel() || !function.signature().equals(signature)) {
        throw new Problem(
                Code.BAD_DECLARATION, name, "`{}` does not match its earlier declaration", name)
            .see(earlier.heading().name(), "it is first declared");
      }
    } else {
      function = new Function(name.toString(), signature);
      if (callable.kernel()) {
        function.mark(Function.Trait.KERNEL);
      }
      function.address().resolve((long) FUNCTION_SPACING * ++functionCount);
      module.scope.declare(name, new Binding.Callee(heading, callable.kernel(), function));
      module.declarations.put(function, name);
      undefined.add(function);
    }
    if (callable.body() != null) {
      define(callable, function);
    }
  }

  private void define(Item.Callable callable, Function function) {
    if (!undefined.remove(function)) {
      throw module.scope.duplicate(callable.heading().name());
    }
    if (callable.linkage() == Linkage.EXTERN) {
      throw new Problem(
          Code.BAD_DECLARATION,
          callable.span(),
          "the `.extern` function `{}` cannot have a body",
          function);
    }
    Header.Target target = header.target();
    List<Declaration> registers = threadVariables.registers();
    jobs.accept(() -> new FunctionLowering(module, target, callable, function).lower(registers));
  }

  private static void checkFormal(Declaration formal) {
    if (formal.space() != StateSpace.PARAM && formal.space() != StateSpace.REG) {
      throw new Problem(
          Code.BAD_DECLARATION,
          formal.name(),
          "a parameter must be `.param` or `.reg`, not `{}`",
          formal.space());
    }
    if (formal.repeats() != Declaration.SINGLE) {
      throw new Problem(
          Code.BAD_DECLARATION, formal.name(), "parameters cannot be numbered with `<n>`");
    }
  }

  private void alias(Item.Alias alias) {
    Function name = outermost.resolve(alias.name(), Binding.Callee.class, "function").function();
    Binding.Callee original = outermost.resolve(alias.original(), Binding.Callee.class, "function");
    if (original.kernel() || !name.signature().equals(original.function().signature())) {
      throw new Problem(
          Code.BAD_DECLARATION,
          alias.original(),
          "`{}` and its alias `{}` must be functions with one prototype",
          alias.original(),
          alias.name());
    }
    if (!undefined.remove(name)) {
      throw module.scope.duplicate(alias.name());
    }
    aliases.put(name, original.function());
  }
}
