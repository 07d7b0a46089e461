package dev.ptxport.translator.ir;

import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What one function's own code uses, in the order of first use, so that whole-module steps need not
 * read it.
 */
public final class Summary {
  private final Set<Op> ops = EnumSet.noneOf(Op.class);
  private final Set<Environment> environment = EnumSet.noneOf(Environment.class);
  private final Set<Function> callees = new LinkedHashSet<>();
  private final Set<Symbol> symbols = new LinkedHashSet<>();
  private final Set<Slot> slots = new LinkedHashSet<>();
  private final Set<Signature> indirectCalls = new LinkedHashSet<>();
  private int size;
  private int mostGathered;

  Summary() {}

  void note(Value instruction) {
    size++;
    ops.add(instruction.op());
    switch (instruction.op()) {
      case CALL -> callees.add(instruction.callee());
      case CALL_INDIRECT -> indirectCalls.add(instruction.attachment(Signature.class));
      case GATHER -> mostGathered = Math.max(mostGathered, instruction.operandCount() - 1);
      default -> {}
    }
    for (Value operand : instruction.operands) {
      if (operand.attachment() == null) {
        continue;
      }
      switch (operand.op()) {
        case ENVIRONMENT -> environment.add(operand.attachment(Environment.class));
        case SYMBOL -> symbols.add(operand.attachment(Symbol.class));
        case SLOT -> slots.add(operand.attachment(Slot.class));
        default -> {}
      }
    }
  }

  public boolean has(Op op) {
    return ops.contains(op);
  }

  public boolean has(Predicate<Op> kind) {
    for (Op op : ops) {
      if (kind.test(op)) {
        return true;
      }
    }
    return false;
  }

  public Set<Environment> environment() {
    return environment;
  }

  public Set<Function> callees() {
    return callees;
  }

  public Set<Symbol> symbols() {
    return symbols;
  }

  public Set<Slot> slots() {
    return slots;
  }

  public Set<Signature> indirectCalls() {
    return indirectCalls;
  }

  /** In instructions. */
  public int size() {
    return size;
  }

  public int mostGathered() {
    return mostGathered;
  }
}
