package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.support.Alignment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Places shared variables. One that several kernels reach has the same offset in all of them, so
 * that they can share the functions that use it; each kernel pays only up to the last one that it
 * reaches.
 */
final class SharedLayout {
  /** One kernel's static shared memory. */
  static final class Extent {
    long size;
    int alignment = 1;
  }

  private final Map<Function, Extent> extents = new HashMap<>();

  /** {@code reached} has, for each root, the functions that it can run. */
  SharedLayout(Map<Function, List<Function>> reached) {
    Map<Storage, List<Extent>> users = new LinkedHashMap<>();
    reached.forEach(
        (root, functions) -> {
          var extent = new Extent();
          extents.put(root, extent);
          functions.stream()
              .flatMap(function -> function.summary().symbols().stream())
              .distinct()
              .forEach(
                  symbol -> {
                    if (symbol.owner() instanceof Storage variable
                        && variable.space() == Storage.Space.SHARED) {
                      users.computeIfAbsent(variable, _ -> new ArrayList<>()).add(extent);
                    }
                  });
        });
    // The most widely shared go first, and then the most aligned, which leaves the fewest holes.
    Comparator<Map.Entry<Storage, List<Extent>>> order =
        Comparator.comparingInt(entry -> -entry.getValue().size());
    users.entrySet().stream()
        .sorted(order.thenComparingInt(entry -> -entry.getKey().alignment()))
        .forEach(entry -> place(entry.getKey(), entry.getValue()));
  }

  Extent of(Function root) {
    return requireNonNull(extents.get(root));
  }

  private static void place(Storage variable, List<Extent> users) {
    long offset =
        Alignment.roundUp(
            users.stream().mapToLong(extent -> extent.size).max().orElseThrow(),
            variable.alignment());
    variable.offset().resolve(offset);
    for (Extent extent : users) {
      extent.size = offset + variable.size();
      extent.alignment = Math.max(extent.alignment, variable.alignment());
    }
  }
}
