package dev.ptxport.translator.link;

import dev.ptxport.translator.api.Reflection;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.support.Alignment;
import java.util.Comparator;
import java.util.List;

/** Places the module's {@code .const} and {@code .global} variables in one block of memory. */
final class DataLayout {
  private static final int LEAST_ALIGNMENT = 16;

  private final List<Storage> variables;
  private long size;
  private int alignment = LEAST_ALIGNMENT;

  /**
   * Constants come first, so that a range check finds them, and then whatever has an initial value.
   */
  DataLayout(List<Storage> all, Symbol constantBytes) {
    variables =
        all.stream()
            .filter(variable -> variable.space() != Storage.Space.SHARED)
            .sorted(
                Comparator.comparing(Storage::space)
                    .thenComparing(variable -> variable.initialBytes().length == 0))
            .toList();
    for (Storage variable : variables) {
      size = Alignment.roundUp(size, variable.alignment());
      variable.offset().resolve(size);
      size += variable.size();
      alignment = Math.max(alignment, variable.alignment());
      if (variable.space() == Storage.Space.CONSTANT) {
        constantBytes.resolve(size);
      }
    }
  }

  /** In the order of their offsets. */
  List<Storage> variables() {
    return variables;
  }

  /** Leaves room for the initialiser, which writes whole words. */
  long size() {
    return variables.isEmpty() ? 0 : Alignment.roundUp(size, Long.BYTES);
  }

  int alignment() {
    return alignment;
  }

  List<Reflection.Global> reflect() {
    return variables.stream()
        .map(each ->
            new Reflection.Global(
                each.name(),
                each.space() == Storage.Space.CONSTANT ? "const" : "global",
                each.offset().resolved(),
                each.size(),
                each.alignment()))
        .toList();
  }
}
