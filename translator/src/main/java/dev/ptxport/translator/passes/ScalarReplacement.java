package dev.ptxport.translator.passes;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Slot;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.ValueMap;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.SlotUses.Place;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns the slots that are only accessed at known offsets into variables.
 *
 * <p>Accesses are aligned powers of two, so any two are disjoint or one holds the other. A cell
 * that holds a smaller access is split in halves, and so on down; each unsplit cell is one
 * variable.
 */
final class ScalarReplacement {
  /** A pointer kept in one slot frees another slot in the next round. */
  private static final int MOST_ROUNDS = 4;

  /** The distance between the made-up addresses of replaced slots, which only comparisons see. */
  private static final long SPACING = 1L << 41;

  private record Cell(Slot slot, long offset, int size) {
    Cell half(int which) {
      return new Cell(slot, offset + (long) which * (size / 2), size / 2);
    }
  }

  private final SlotUses uses;
  private final Set<Cell> split = new HashSet<>();
  private final Map<Cell, Variable> variables = new HashMap<>();
  private final Map<Slot, Value> madeUpAddresses = new HashMap<>();

  private ScalarReplacement(SlotUses uses) {
    this.uses = uses;
  }

  /** Tells whether anything changed, which leaves the function with variables. */
  static boolean runOnce(Function function) {
    var uses = new SlotUses(function);
    if (uses.accesses().isEmpty()) {
      return false;
    }
    new ScalarReplacement(uses).replace(function);
    return true;
  }

  static void runToCompletion(Function function) {
    for (int round = 0;
        round < MOST_ROUNDS && !function.summary().slots().isEmpty() && runOnce(function);
        round++) {
      Pipeline.tidy(function);
      AddressSpaceInference.run(function);
    }
  }

  private void replace(Function function) {
    var targets = new ValueMap<List<Place>>();
    for (Value access : uses.accesses()) {
      List<Place> places = uses.placesOf(access.operand(1));
      targets.add(access, places);
      for (Place place : places) {
        Cell cell = cellOf(place, access);
        for (int size = cell.size() * 2; size <= Long.BYTES; size *= 2) {
          split.add(new Cell(cell.slot(), cell.offset() & -size, size));
        }
      }
    }
    Rewriter.rewrite(
        function,
        targets::containsKey,
        (ir, access) -> replace(ir, access, requireNonNull(targets.get(access))));
    if (!madeUpAddresses.isEmpty()) {
      function.forEachInstruction(this::useMadeUpAddresses);
    }
  }

  private void replace(Builder ir, Value access, List<Place> places) {
    Type type = SlotUses.accessedType(access);
    Value loaded = null;
    for (Place place : places) {
      Cell cell = cellOf(place, access);
      Value isHere =
          places.size() == 1
              ? Value.TRUE
              : ir.eq(access.operand(1), ir.add(madeUpAddress(place.slot()), place.offset()));
      if (access.type() == Type.VOID) {
        write(
            ir,
            cell,
            places.size() == 1
                ? access.operand(2)
                : ir.select(isHere, access.operand(2), ir.bitcast(read(ir, cell), type)));
      } else {
        Value here = ir.bitcast(read(ir, cell), type);
        loaded = loaded == null ? here : ir.select(isHere, here, loaded);
      }
    }
    if (loaded != null) {
      access.replaceWith(loaded);
    }
  }

  private Value read(Builder ir, Cell cell) {
    return split.contains(cell)
        ? ir.pack(read(ir, cell.half(0)), read(ir, cell.half(1)))
        : ir.peek(variableOf(cell));
  }

  private void write(Builder ir, Cell cell, Value value) {
    if (split.contains(cell)) {
      write(ir, cell.half(0), ir.lowHalf(value));
      write(ir, cell.half(1), ir.highHalf(value));
    } else {
      ir.set(variableOf(cell), value);
    }
  }

  private Variable variableOf(Cell cell) {
    return variables.computeIfAbsent(cell, _ -> new Variable(Type.integer(8 * cell.size())));
  }

  private static Cell cellOf(Place place, Value access) {
    return new Cell(
        place.slot(), place.offset() + access.immediate(), SlotUses.accessedType(access).bytes());
  }

  private Value madeUpAddress(Slot slot) {
    return madeUpAddresses.computeIfAbsent(
        slot, _ -> Value.i64(SPACING * (madeUpAddresses.size() + 1)));
  }

  private void useMadeUpAddresses(Value instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (instruction.operand(i).attachment() instanceof Slot slot && !uses.escapes(slot)) {
        instruction.setOperand(i, madeUpAddress(slot));
      }
    }
  }
}
