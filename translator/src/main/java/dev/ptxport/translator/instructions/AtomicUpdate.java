package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.lower.Emitter;
import dev.ptxport.translator.lower.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A read-modify-write that OpenCL lacks, made of a loop around compare-and-swap.
 *
 * @param name tells this change from all others of the same types
 */
record AtomicUpdate(String name, Type type, Change change) {
  @FunctionalInterface
  interface Change {
    /** The new contents. Like {@code old}, they are an integer of the update's type. */
    Value apply(Emitter code, Value old, List<Value> operands);
  }

  /** Gives the old contents. */
  Value perform(Emitter code, Ordering ordering, Address address, Value... operands) {
    List<Value> arguments = new ArrayList<>(List.of(operands));
    arguments.add(address.offset());
    Routine routine =
        new Routine(
            routineName(name + "." + type, ordering, address),
            arguments.stream().map(Value::type).toList(),
            List.of(type),
            (body, in) ->
                List.of(retry(body, ordering, new Address(address.base(), in.getLast()), in)));
    return code.call(routine, arguments).getFirst();
  }

  /** Names the variant of an atomic routine for an ordering and the address's kind of memory. */
  static String routineName(String operation, Ordering ordering, Address address) {
    return String.join(
            ".",
            "atom",
            operation,
            ordering.semantics().name(),
            ordering.scope().name(),
            address.base().attachment(Environment.class).name())
        .toLowerCase(Locale.ROOT);
  }

  /** 16 bits are updated within the aligned word that holds them. */
  private Value retry(Emitter code, Ordering ordering, Address address, List<Value> operands) {
    Builder ir = code.ir;
    Type word = type == Type.I16 ? Type.I32 : type;
    int within = word.bytes() - type.bytes();
    Address aligned = new Address(address.base(), ir.and(address.offset(), ~within));
    Value position = ir.shl(ir.and(address.offset(), within), 3);
    Value mask = ir.shl(Value.constant(word, type.mask()), position);
    var relaxed = new Ordering(Ordering.Semantics.RELAXED, ordering.scope());
    Variable seen = ir.variable(ir.access(Op.ATOMIC_LOAD, word, relaxed, aligned));
    ir.doWhile(() -> {
      Value expected = ir.get(seen);
      Value changed =
          change.apply(code, ir.resize(ir.lshr(expected, position), type, false), operands);
      Value desired =
          Bits.blend(ir, mask, ir.shl(ir.resize(changed, word, false), position), expected);
      ir.set(seen, ir.atomic(Op.ATOMIC_CAS, ordering, aligned, expected, desired));
      return ir.ne(ir.get(seen), expected);
    });
    return ir.resize(ir.lshr(ir.get(seen), position), type, false);
  }
}
