package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.support.Alignment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

  SharedLayout(List<Function> roots) {
    Map<Function, Set<Storage>> reached = new CallGraph(roots).unions(SharedLayout::variablesOf);
    Map<Storage, List<Extent>> users = new LinkedHashMap<>();
    for (Function root : roots) {
      var extent = new Extent();
      extents.put(root, extent);
      requireNonNull(reached.get(root))
          .forEach(variable -> users.computeIfAbsent(variable, _ -> new ArrayList<>()).add(extent));
    }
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

  private static List<Storage> variablesOf(Function function) {
    List<Storage> variables = new ArrayList<>();
    for (Symbol symbol : function.summary().symbols()) {
      if (symbol.owner() instanceof Storage variable && variable.space() == Storage.Space.SHARED) {
        variables.add(variable);
      }
    }
    return variables;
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
