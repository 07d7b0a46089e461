package dev.ptxport.translator.lower;

import dev.ptxport.translator.check.ModuleScope;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.syntax.Operand;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** What the functions of one module share while they are lowered, each on any thread. */
final class ModuleContext {
  /** Dynamic shared memory is aligned for any access, and more if a declaration asks. */
  private static final int WIDEST_ACCESS = 16;

  final Dialect dialect;
  final ModuleScope scope = new ModuleScope();
  final Symbol constantBytes = new Symbol("constant_bytes", null);
  final Storage reservedShared = new Storage("reserved", Storage.Space.SHARED);
  final AtomicInteger dynamicSharedAlignment = new AtomicInteger(WIDEST_ACCESS);

  /** Where each variable or function was first declared. */
  final Map<Object, Operand.Name> declarations = new ConcurrentHashMap<>();

  private final Consumer<Function> optimizer;
  private final Map<String, Function> routines = new ConcurrentHashMap<>();

  ModuleContext(Dialect dialect, Consumer<Function> optimizer) {
    this.dialect = dialect;
    this.optimizer = optimizer;
    reservedShared.define(Emitter.RESERVED_SHARED_BYTES, WIDEST_ACCESS, new byte[0], List.of());
  }

  void optimize(Function function) {
    optimizer.accept(function);
  }

  /**
   * Whichever thread asks first builds the body, which nobody reads until all functions are done.
   */
  Function instantiate(Routine routine) {
    Function known = routines.get(routine.name());
    if (known != null) {
      return known;
    }
    Function function =
        Function.routine(routine.name(), new Signature(routine.parameters(), routine.results()));
    if (routine.pure()) {
      function.mark(Function.Trait.PURE);
    }
    known = routines.putIfAbsent(routine.name(), function);
    if (known != null) {
      return known;
    }

    define(function, routine.body());
    return function;
  }

  void define(Function function, Routine.Body body) {
    var ir = new Builder(function);
    ir.ret(body.build(new Emitter(ir, this), function.parameters()));
    optimize(function);
  }
}
