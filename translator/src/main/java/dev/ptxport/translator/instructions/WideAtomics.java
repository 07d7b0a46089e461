package dev.ptxport.translator.instructions;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Routine;
import dev.ptxport.translator.lower.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Indivisible 128-bit accesses, which take turns under one lock in the control block. Values are
 * two 64-bit halves, the low one first.
 */
final class WideAtomics {
  private static final Ordering LOCKING =
      new Ordering(Ordering.Semantics.ACQUIRE_RELEASE, Ordering.Scope.DEVICE);

  /** Decides from the old halves and the operands whether the last two operands are stored. */
  @FunctionalInterface
  private interface Condition {
    Value holds(Builder ir, List<Value> old, List<Value> operands);
  }

  static List<Value> load(Site site, Address address) {
    return access(site, "load", address, List.of(), (_, _, _) -> Value.FALSE);
  }

  static List<Value> exchange(Site site, Address address, List<Value> desired) {
    return access(site, "exch", address, desired, (_, _, _) -> Value.TRUE);
  }

  static List<Value> compareAndSwap(
      Site site, Address address, List<Value> expected, List<Value> desired) {
    return access(
        site,
        "cas",
        address,
        Stream.concat(expected.stream(), desired.stream()).toList(),
        (ir, old, operands) ->
            ir.and(ir.eq(old.get(0), operands.get(0)), ir.eq(old.get(1), operands.get(1))));
  }

  private static List<Value> access(
      Site site, String name, Address address, List<Value> operands, Condition stores) {
    Ordering ordering = new Ordering(LOCKING.semantics(), MemoryOrders.scope(site));
    List<Value> arguments = new ArrayList<>(operands);
    arguments.add(address.offset());
    Routine routine =
        new Routine(
            AtomicUpdate.routineName(name + ".b128", ordering, address),
            Collections.nCopies(arguments.size(), Type.I64),
            List.of(Type.I64, Type.I64),
            (code, in) ->
                underLock(
                    code.ir,
                    ordering,
                    new Address(address.base(), in.getLast()),
                    in.subList(0, operands.size()),
                    stores));
    return site.call(routine, arguments);
  }

  /**
   * The loop has no branch inside: a thread that missed the lock makes the same accesses, to no
   * effect. So lanes that run in step cannot leave the holder waiting outside the loop.
   */
  private static List<Value> underLock(
      Builder ir, Ordering ordering, Address address, List<Value> operands, Condition stores) {
    Address lock = ir.control(ControlBlock.WIDE_LOCK);
    var acquire = new Ordering(Ordering.Semantics.ACQUIRE, ordering.scope());
    List<Value> old = new ArrayList<>();
    ir.doWhile(() -> {
      Value othersHold = ir.atomic(Op.ATOMIC_OR, LOCKING, lock, Value.i32(1));
      List<Address> halves = List.of(address, ir.offset(address, Long.BYTES));
      halves.forEach(half -> old.add(ir.access(Op.ATOMIC_LOAD, Type.I64, acquire, half)));
      Value writes = ir.and(ir.eq(othersHold, 0), stores.holds(ir, old, operands));
      for (int i = 0; i < halves.size() && !operands.isEmpty(); i++) {
        Value desired = ir.select(writes, operands.get(operands.size() - 2 + i), old.get(i));
        ir.atomic(Op.ATOMIC_CAS, ordering, halves.get(i), old.get(i), desired);
      }
      ir.atomic(Op.ATOMIC_AND, LOCKING, lock, othersHold);
      return ir.ne(othersHold, 0);
    });
    return old;
  }

  private WideAtomics() {}
}
