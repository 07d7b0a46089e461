package dev.ptxport.translator.passes;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Slot;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.ValueMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the slots whose every use is a load or store at one of a few known offsets. */
final class SlotUses {
  /** The most places that one address may stand for, through phis and selects. */
  private static final int MOST_PLACES = 8;

  /** An offset in a slot, plus the local window {@code windows} times. */
  record Place(Slot slot, long offset, int windows) {
    Place moved(long bytes, int moreWindows) {
      return new Place(slot, offset + bytes, windows + moreWindows);
    }
  }

  private final ValueMap<List<Place>> addresses = new ValueMap<>();
  private final Set<Slot> escaped = new HashSet<>();
  private final List<Value> accesses = new ArrayList<>();

  SlotUses(Function function) {
    List<Value> merges = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Value instruction : block.instructions()) {
        visit(instruction);
        if (instruction.op() == Op.PHI && instruction.type() == Type.I64) {
          merges.add(instruction);
        }
      }
    }
    // A back edge's operand comes after its phi.
    for (Value phi : merges) {
      if (!addresses.containsKey(phi)) {
        phi.operands().forEach(this::escape);
      }
    }
    spreadEscapes();
    accesses.removeIf(access -> escapes(placesOf(access.operand(1)).getFirst().slot()));
  }

  /** Slots that one address can name stay or go together. */
  private void spreadEscapes() {
    Map<Slot, List<Place>> companions = new HashMap<>();
    for (List<Place> places : addresses.values()) {
      if (places.size() > 1) {
        places.forEach(place ->
            companions.computeIfAbsent(place.slot(), _ -> new ArrayList<>()).addAll(places));
      }
    }
    for (List<Slot> pending = new ArrayList<>(escaped); !pending.isEmpty(); ) {
      for (Place place : companions.getOrDefault(pending.removeLast(), List.of())) {
        if (escaped.add(place.slot())) {
          pending.add(place.slot());
        }
      }
    }
  }

  /** The loads and stores of the slots that do not escape. */
  List<Value> accesses() {
    return accesses;
  }

  boolean escapes(Slot slot) {
    return escaped.contains(slot);
  }

  /** What an address may be; empty if it has nothing to do with slots, or is too much to follow. */
  List<Place> placesOf(Value address) {
    if (address.op() == Op.SLOT) {
      return List.of(new Place(address.attachment(Slot.class), 0, 0));
    }
    List<Place> places = addresses.get(address);
    return places == null ? List.of() : places;
  }

  static Type accessedType(Value access) {
    return access.operandCount() > 2 ? access.operand(2).type() : access.type();
  }

  private void visit(Value instruction) {
    boolean usesAddress = false;
    for (int i = 0; i < instruction.operandCount(); i++) {
      Value operand = instruction.operand(i);
      usesAddress |= operand.op() == Op.SLOT || addresses.containsKey(operand);
    }
    if (!usesAddress) {
      return;
    }
    List<Place> derived = derive(instruction);
    if (!derived.isEmpty()) {
      addresses.add(instruction, derived);
    } else if (isPlainAccess(instruction)) {
      accesses.add(instruction);
      if (instruction.operandCount() > 2) {
        escape(instruction.operand(2));
      }
    } else {
      instruction.operands().forEach(this::escape);
    }
  }

  private List<Place> derive(Value value) {
    if (value.op() == Op.ADD && value.operand(1).isConstant()) {
      return moved(value.operand(0), value.operand(1).immediate(), 0);
    }
    if (value.op() == Op.ADD && value.operand(0).is(Environment.LOCAL_WINDOW)) {
      return moved(value.operand(1), 0, 1);
    }
    if (value.op() == Op.SUB && value.operand(1).is(Environment.LOCAL_WINDOW)) {
      return moved(value.operand(0), 0, -1);
    }
    if (value.op() != Op.PHI && value.op() != Op.SELECT) {
      return List.of();
    }
    Set<Place> union = new LinkedHashSet<>();
    for (int i = value.op() == Op.PHI ? 0 : 1; i < value.operandCount(); i++) {
      List<Place> places = placesOf(value.operand(i));
      union.addAll(places);
      if (places.isEmpty() || union.size() > MOST_PLACES) {
        return List.of();
      }
    }
    return List.copyOf(union);
  }

  private List<Place> moved(Value address, long bytes, int windows) {
    List<Place> moved = new ArrayList<>(placesOf(address));
    moved.replaceAll(place -> place.moved(bytes, windows));
    return moved;
  }

  private boolean isPlainAccess(Value access) {
    Op op = access.op();
    if ((op != Op.LOAD && op != Op.STORE && op != Op.VOLATILE_LOAD && op != Op.VOLATILE_STORE)
        || !access.operand(0).is(Environment.LOCAL_BASE)) {
      return false;
    }
    int size = accessedType(access).bytes();
    List<Place> places = placesOf(access.operand(1));
    for (Place place : places) {
      long offset = place.offset() + access.immediate();
      if (place.windows() != 0
          || offset < 0
          || offset % size != 0
          || offset > place.slot().size()) {
        return false;
      }
    }
    return !places.isEmpty();
  }

  private void escape(Value address) {
    placesOf(address).forEach(place -> escaped.add(place.slot()));
  }
}
