package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Accesses in a row that together move one element of an array, as the parts of a PTX vector do.
 * Drivers would gather each part, but move whole elements of neighbouring threads at once.
 */
record Element(List<Value> parts) {
  private static final int LARGEST_BYTES = 16;
  private static final int MOST_PARTS = 4;

  /** The element of {@code bytes} whose accesses start {@code instructions}, if there is one. */
  static @Nullable Element startingWith(List<Value> instructions, long bytes) {
    Value first = instructions.getFirst();
    int partBytes = typeOf(first).bytes();
    long count = bytes / partBytes;
    if (Long.bitCount(bytes) != 1
        || bytes > LARGEST_BYTES
        || count < 1
        || count > Math.min(MOST_PARTS, instructions.size())
        || first.immediate() % bytes != 0) {
      return null;
    }
    for (int i = 1; i < count; i++) {
      Value next = instructions.get(i);
      if (next.op() != first.op()
          || next.operand(0) != first.operand(0)
          || next.operand(1) != first.operand(1)
          || next.immediate() != first.immediate() + (long) i * partBytes
          || typeOf(next).bytes() != partBytes) {
        return null;
      }
    }
    return new Element(instructions.subList(0, (int) count));
  }

  /** Replaces the parts with one access to {@code pointer[index]}, and returns that. */
  Value access(Builder ir, Value pointer, Value index) {
    Value first = parts.getFirst();
    long displacement = first.immediate();
    Integer alignment = parts.size() == 1 ? null : typeOf(first).bytes();
    if (first.op() == Op.STORE) {
      return ir.keep(
          new Value(
              Op.STORE_ELEMENT, Type.VOID, displacement, alignment, pointer, index, join(ir)));
    }
    Value whole =
        ir.keep(new Value(Op.LOAD_ELEMENT, type(), displacement, alignment, pointer, index));
    List<Value> loaded = separate(ir, whole);
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).replaceWith(ir.bitcast(loaded.get(i), parts.get(i).type()));
    }
    return whole;
  }

  private Type type() {
    Type part = typeOf(parts.getFirst());
    if (parts.size() == 1) {
      return part;
    }
    return part.bytes() * parts.size() < LARGEST_BYTES
        ? Type.integer(part.bits() * parts.size())
        : parts.size() == 2 ? Type.I64X2 : Type.I32X4;
  }

  private Value join(Builder ir) {
    List<Value> values = parts.stream().map(store -> store.operand(2)).toList();
    if (values.size() == 1) {
      return values.getFirst();
    }
    return type().isInteger()
        ? ir.pack(values)
        : ir.keep(
            new Value(
                Op.VECTOR, type(), 0, null, values.stream().map(ir::bits).toArray(Value[]::new)));
  }

  private List<Value> separate(Builder ir, Value whole) {
    if (parts.size() == 1) {
      return List.of(whole);
    }
    if (type().isInteger()) {
      return ir.unpack(whole, parts.size());
    }
    Type part = Type.integer(type().bits() / parts.size());
    return IntStream.range(0, parts.size())
        .mapToObj(i -> ir.keep(new Value(Op.COMPONENT, part, i, null, whole)))
        .toList();
  }

  private static Type typeOf(Value access) {
    return (access.op() == Op.LOAD ? access : access.operand(2)).type();
  }
}
