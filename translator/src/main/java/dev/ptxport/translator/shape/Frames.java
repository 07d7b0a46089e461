package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Slot;
import dev.ptxport.translator.support.Alignment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lays out each function's slots in the thread's local memory, where frames stack upwards. */
final class Frames {
  static final int ALIGNMENT = 16;

  /**
   * @param depth the bytes that it and its deepest callees take, not counting recursion
   * @param alignment the most that any of their slots asks for
   */
  record Layout(Map<Slot, Long> offsets, long size, long depth, int alignment) {
    /** A kernel's parameters come before its other slots, and end here. */
    long parameterBytes() {
      return offsets.entrySet().stream()
          .filter(placed -> placed.getKey().isKernelParameter())
          .mapToLong(placed -> placed.getValue() + room(placed.getKey()))
          .max()
          .orElse(0);
    }
  }

  private final Map<Function, Layout> layouts = new ConcurrentHashMap<>();

  Layout of(Function function) {
    return requireNonNull(layouts.get(function), function.name());
  }

  /**
   * The first {@code reserved} bytes stay free. Those of {@code callees} without a layout are in a
   * cycle.
   */
  Layout layOut(Function function, long reserved, Collection<Function> callees) {
    Map<Slot, Long> offsets = new LinkedHashMap<>();
    long size = reserved;
    int alignment = ALIGNMENT;
    List<Slot> slots = new ArrayList<>(function.summary().slots());
    slots.sort(Comparator.comparing(slot -> !slot.isKernelParameter()));
    for (Slot slot : slots) {
      size = Alignment.roundUp(size, Math.min(slot.alignment(), ALIGNMENT));
      offsets.put(slot, size);
      size += room(slot);
      alignment = Math.max(alignment, slot.alignment());
    }
    size = Alignment.roundUp(size, ALIGNMENT);
    long below = 0;
    for (Function callee : callees) {
      Layout theirs = layouts.get(callee);
      below = theirs == null ? below : Math.max(below, theirs.depth());
      alignment = theirs == null ? alignment : Math.max(alignment, theirs.alignment());
    }
    var layout = new Layout(offsets, size, Math.min(size + below, Long.MAX_VALUE / 4), alignment);
    layouts.put(function, layout);
    return layout;
  }

  /** A slot that needs more alignment than a frame has finds its place within some slack. */
  private static long room(Slot slot) {
    return slot.size() + Math.max(0, slot.alignment() - ALIGNMENT);
  }
}
