package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.function.Consumer;

/** Votes among all work-items of a work-group, through a word of shared memory. */
final class BlockVotes {
  /** {@code repeats} says whether the work-group may come here again. */
  static Value any(Builder ir, Value vote, boolean repeats) {
    return ir.ne(tally(ir, vote, repeats, cell -> ir.store(cell, Value.i32(1))), 0);
  }

  /**
   * The result of {@link Builder#namedBarrier}, among the work-items that {@code takesPart} holds
   * for.
   */
  static Value count(Builder ir, Value takesPart, Value vote) {
    Value weight = ir.select(vote, Value.i32(1), Value.i32(1 << 16));
    return tally(
        ir,
        takesPart,
        true,
        cell ->
            ir.atomic(
                Op.ATOMIC_ADD,
                new Ordering(Ordering.Semantics.RELAXED, Ordering.Scope.BLOCK),
                cell,
                weight));
  }

  private static Value tally(Builder ir, Value takesPart, boolean repeats, Consumer<Address> cast) {
    Address cell = Address.shared(Storage.shared("vote", Integer.BYTES).offset().value());
    ir.store(cell, Value.i32(0));
    ir.barrier(0);
    ir.when(takesPart, () -> cast.accept(cell));
    ir.barrier(0);
    Value result = ir.load(Type.I32, cell);
    if (repeats) {
      ir.barrier(0);
    }
    return result;
  }

  private BlockVotes() {}
}
