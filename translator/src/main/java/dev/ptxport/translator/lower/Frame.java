package dev.ptxport.translator.lower;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a function that belong to no one instruction: its way out, and its dynamic stack.
 */
public final class Frame {
  private final Builder prologue;
  private final Block exit;
  private @Nullable Value stackAtEntry;

  Frame(Builder prologue, Block exit) {
    this.prologue = prologue;
    this.exit = exit;
  }

  /** The block that returns to the caller. */
  public Block exit() {
    return exit;
  }

  /** Where the count of bytes taken by {@code alloca} is kept. Returning restores it. */
  public Address dynamicStack() {
    Address counter = Address.local(Environment.STACK_LIMIT.value());
    if (stackAtEntry == null) {
      stackAtEntry = prologue.load(Type.I64, counter);
    }
    return counter;
  }

  void release(Builder ir) {
    if (stackAtEntry != null) {
      ir.store(dynamicStack(), stackAtEntry);
    }
  }
}
