package dev.ptxport.translator.link;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.EntryPoint;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Table;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Pipeline;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds the entry point that stores the initial values in the data block. They cannot be SPIR-V
 * initialisers, since drivers get addresses in those wrong, and give the host no way to the
 * variables.
 */
final class Initializer {
  private static final String NAME = "__ptxport_initialize";

  /** A run of zeros that is cheaper to copy than to skip. */
  private static final int LONGEST_GAP = 256;

  private static final int RELOCATION_WORDS = 4;

  private final Function function = new Function(NAME, new Signature(List.of(Type.I64), List.of()));
  private final Builder ir = new Builder(function);
  private final Value data = function.parameters().getFirst();
  private final Value block = ir.convert(Op.TO_POINTER, data, Type.GLOBAL_POINTER);

  /** {@code taken} has the names of the other entry points. */
  static Optional<EntryPoint> of(DataLayout layout, Set<String> taken) {
    List<Storage> initialized =
        layout.variables().stream().filter(variable -> variable.initialBytes().length > 0).toList();
    List<long[]> relocations =
        layout.variables().stream()
            .flatMap(
                variable -> variable.relocations().stream().map(each -> encode(variable, each)))
            .toList();
    if (initialized.isEmpty() && relocations.isEmpty()) {
      return Optional.empty();
    }
    var initializer = new Initializer();
    for (int first = 0, next = 1; first < initialized.size(); next++) {
      if (next == initialized.size()
          || start(initialized.get(next)) > end(initialized.get(next - 1)) + LONGEST_GAP) {
        initializer.copy(initialized.subList(first, next));
        first = next;
      }
    }
    inTables(
        relocations.stream().flatMapToLong(Arrays::stream).toArray(),
        (table, _) -> initializer.relocate(table));
    initializer.ir.ret(List.of());
    Pipeline.tidy(initializer.function);
    String name =
        Stream.iterate(NAME, tried -> tried + "_")
            .filter(candidate -> !taken.contains(candidate))
            .findFirst()
            .orElseThrow();
    return Optional.of(new EntryPoint(name, initializer.function, Map.of(), 0, true));
  }

  private void copy(List<Storage> neighbours) {
    long origin = start(neighbours.getFirst()) & -Long.BYTES;
    var words =
        new long[Math.toIntExact(Math.ceilDiv(end(neighbours.getLast()) - origin, Long.BYTES))];
    for (Storage variable : neighbours) {
      byte[] bytes = variable.initialBytes();
      for (int i = 0; i < bytes.length; i++) {
        long at = start(variable) - origin + i;
        words[(int) (at / Long.BYTES)] |= Byte.toUnsignedLong(bytes[i]) << (8 * (at % Long.BYTES));
      }
    }
    inTables(
        words,
        (table, firstWord) ->
            ir.repeat(
                Value.i64(table.words().length),
                index -> {
                  Value offset = ir.mul(index, Long.BYTES);
                  ir.store(
                      new Address(block, ir.add(offset, origin + (long) firstWord * Long.BYTES)),
                      ir.load(Type.I64, table.at(offset)));
                }));
  }

  /**
   * Where it goes; its value; a mask for the data block's address; its first byte and its length.
   */
  private static long[] encode(Storage variable, Storage.Relocation relocation) {
    boolean inData = relocation.target().owner() instanceof Storage;
    return new long[] {
      start(variable) + relocation.offset(),
      relocation.target().resolved() + relocation.addend(),
      inData ? -1 : 0,
      ((long) relocation.bytes() << 32) | relocation.firstByte()
    };
  }

  private void relocate(Table table) {
    ir.repeat(
        Value.i64(table.words().length / RELOCATION_WORDS),
        index -> {
          Address entry = table.at(ir.mul(index, (long) RELOCATION_WORDS * Long.BYTES));
          List<Value> fields =
              IntStream.range(0, RELOCATION_WORDS)
                  .mapToObj(field -> ir.load(Type.I64, ir.offset(entry, (long) field * Long.BYTES)))
                  .toList();
          Value address = ir.add(fields.get(1), ir.and(fields.get(2), data));
          ir.repeat(
              ir.highHalf(fields.get(3)),
              which -> {
                Value part = ir.lshr(address, ir.mul(ir.add(ir.lowHalf(fields.get(3)), which), 8));
                ir.store(
                    ir.offset(new Address(block, fields.getFirst()), which),
                    ir.resize(part, Type.I8, false));
              });
        });
  }

  private static void inTables(long[] words, ObjIntConsumer<Table> action) {
    for (int first = 0; first < words.length; first += Table.MAX_WORDS) {
      action.accept(
          new Table(
              Arrays.copyOfRange(words, first, Math.min(words.length, first + Table.MAX_WORDS))),
          first);
    }
  }

  private static long start(Storage variable) {
    return variable.offset().resolved();
  }

  private static long end(Storage variable) {
    return start(variable) + variable.initialBytes().length;
  }

  private Initializer() {}
}
