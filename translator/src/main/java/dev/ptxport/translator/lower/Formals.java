package dev.ptxport.translator.lower;

import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Slot;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.Item;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Moves a function's parameters into their registers and variables, and its results out of theirs.
 */
final class Formals {
  private final FunctionLowering lowering;
  private final Builder ir;
  private final Item.Callable source;
  private final CallingConvention convention;
  private final Iterator<Value> incoming;
  private final List<Binding> results = new ArrayList<>();

  Formals(FunctionLowering lowering, Item.Callable source) {
    this.lowering = lowering;
    this.ir = lowering.ir;
    this.source = source;
    this.convention = new CallingConvention(source.heading());
    this.incoming = ir.function().parameters().iterator();
  }

  void receive() {
    for (Declaration formal : source.heading().parameters()) {
      Binding binding = declare(formal, Binding.Memory.Role.INPUT);
      if (isByAddress(formal)) {
        continue;
      }
      List<Value> words =
          source.kernel()
              ? KernelParameters.words(ir, formal, incoming.next())
              : CallingConvention.words(formal).stream().map(_ -> incoming.next()).toList();
      if (binding instanceof Binding.Memory variable) {
        CallingConvention.store(ir, Address.local(variable.offset()), words);
      } else {
        Iterator<Value> word = words.iterator();
        variablesOf(binding).forEach(variable -> ir.set(variable, word.next()));
      }
    }
    for (Declaration formal : source.heading().results()) {
      Binding binding = declare(formal, Binding.Memory.Role.RESULT);
      if (!isByAddress(formal)) {
        results.add(binding);
      }
    }
  }

  List<Value> results() {
    List<Value> words = new ArrayList<>();
    for (Binding result : results) {
      if (result instanceof Binding.Memory variable) {
        words.addAll(
            CallingConvention.load(
                ir,
                Address.local(variable.offset()),
                CallingConvention.words(variable.declaration())));
      } else {
        variablesOf(result).forEach(variable -> words.add(ir.bits(ir.peek(variable))));
      }
    }
    return words;
  }

  private boolean isByAddress(Declaration formal) {
    return !source.kernel() && convention.isByAddress(formal);
  }

  private Binding declare(Declaration formal, Binding.Memory.Role role) {
    Binding binding =
        formal.space() == StateSpace.REG
            ? Register.declare(formal)
            : new Binding.Memory(
                formal, isByAddress(formal) ? incoming.next() : slotOf(formal).offset(), role);
    lowering.declare(formal.name(), binding);
    return binding;
  }

  private Slot slotOf(Declaration formal) {
    Slot slot = Variables.slot(formal);
    return source.kernel() ? slot.forKernelParameter() : slot;
  }

  private static Stream<Variable> variablesOf(Binding binding) {
    List<Register> registers =
        binding instanceof Binding.VectorRegister(List<Register> lanes)
            ? lanes
            : List.of((Register) binding);
    return registers.stream()
        .flatMap(register ->
            register.high() == null
                ? Stream.of(register.low())
                : Stream.of(register.low(), register.high()));
  }
}
