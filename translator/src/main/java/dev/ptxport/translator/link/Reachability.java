package dev.ptxport.translator.link;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Summary;
import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Pipeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds what the roots need, and turns each indirect call into a call of a function that
 * dispatches.
 */
final class Reachability {
  private final Map<Signature, List<Function>> addressTaken = new HashMap<>();
  private final Map<Signature, Function> dispatchers = new HashMap<>();
  private final Set<Function> functions = new LinkedHashSet<>();
  private final Set<Object> undefined = new LinkedHashSet<>();
  private final Deque<Function> pending = new ArrayDeque<>();

  /**
   * The host can copy any function's address that the module takes, so all of them are candidates.
   */
  Reachability(List<Function> roots, List<Function> defined, List<Storage> variables) {
    List<Symbol> initialValues =
        variables.stream()
            .flatMap(variable -> variable.relocations().stream())
            .map(Storage.Relocation::target)
            .toList();
    Stream.concat(
            initialValues.stream(),
            defined.stream().flatMap(function -> function.summary().symbols().stream()))
        .map(Symbol::owner)
        .filter(owner -> owner instanceof Function function && !function.is(Function.Trait.KERNEL))
        .map(Function.class::cast)
        .distinct()
        .forEach(function ->
            addressTaken
                .computeIfAbsent(function.signature(), _ -> new ArrayList<>())
                .add(function));
    initialValues.forEach(this::use);
    roots.forEach(this::reach);
    while (!pending.isEmpty()) {
      Summary summary = pending.removeFirst().summary();
      summary.callees().forEach(this::reach);
      summary.symbols().forEach(this::use);
      summary
          .indirectCalls()
          .forEach(signature -> reach(dispatchers.computeIfAbsent(signature, this::dispatcher)));
    }
  }

  boolean reaches(Function function) {
    return functions.contains(function);
  }

  /** The functions and variables in use that the module only declares. */
  Set<Object> undefined() {
    return undefined;
  }

  void resolveIndirectCalls() {
    for (Function function : functions) {
      if (function.summary().has(Op.CALL_INDIRECT)) {
        Rewriter.rewrite(
            function,
            value -> value.op() == Op.CALL_INDIRECT,
            (ir, call) -> {
              Function dispatcher = dispatchers.get(call.attachment(Signature.class));
              call.replaceWith(
                  ir.keep(
                      new Value(
                          Op.CALL,
                          Type.VOID,
                          0,
                          dispatcher,
                          call.operands().toArray(Value[]::new))));
            });
        Pipeline.tidy(function);
      }
    }
  }

  private void reach(Function function) {
    if (!function.isDefined()) {
      undefined.add(function);
    } else if (functions.add(function)) {
      pending.add(function);
    }
  }

  private void use(Symbol symbol) {
    if (symbol.owner() instanceof Storage variable && !variable.isDefined()) {
      undefined.add(variable);
    }
  }

  private Function dispatcher(Signature signature) {
    List<Type> parameters =
        Stream.concat(Stream.of(Type.I64), signature.parameters().stream()).toList();
    var dispatcher =
        new Function(
            "ptxport.dispatch" + dispatchers.size(),
            new Signature(parameters, signature.results()));
    var ir = new Builder(dispatcher);
    List<Value> arguments = dispatcher.parameters().subList(1, parameters.size());
    for (Function candidate : addressTaken.getOrDefault(signature, List.of())) {
      Block found = dispatcher.newBlock();
      Block next = dispatcher.newBlock();
      ir.branch(
          ir.eq(dispatcher.parameters().getFirst(), candidate.address().resolved()), found, next);
      ir.continueIn(found);
      ir.ret(ir.call(candidate, arguments));
      ir.continueIn(next);
    }
    ir.trap(ControlBlock.Trap.BAD_TARGET);
    Pipeline.tidy(dispatcher);
    return dispatcher;
  }
}
