package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Makes shared memory seem to move in each round of a loop around a barrier. Otherwise PoCL hoists
 * every address out of the loop, and then keeps an array of each, with an entry for each work-item.
 */
final class SharedBases {
  private record Renewal(Block header, Value base) {}

  static void renewInLoops(Function kernel) {
    if (!kernel.summary().has(Op.BARRIER)
        || !kernel.summary().environment().contains(Environment.SHARED_BASE)
        || kernel.blocks().stream().noneMatch(Block::startsCycle)) {
      return;
    }
    var loops = new Loops(kernel);
    ToIntFunction<Block> barriers = loops.countInBodies(value -> value.op() == Op.BARRIER);
    Deque<Renewal> around = new ArrayDeque<>();
    for (Block block : loops.inNestedOrder()) {
      while (!around.isEmpty() && !loops.contains(around.getLast().header(), block)) {
        around.removeLast();
      }
      if (loops.isHeader(block) && barriers.applyAsInt(block) > 0) {
        around.add(new Renewal(block, newBase(kernel, loops, block)));
      }
      if (!around.isEmpty()) {
        rebase(block, around.getLast().base());
      }
    }
  }

  private static void rebase(Block block, Value base) {
    for (Value user : block.instructions()) {
      if (user != base && user.operandCount() > 0 && user.operand(0).is(Environment.SHARED_BASE)) {
        user.setOperand(0, base);
      }
    }
  }

  /** Starts {@code header} with a count of its rounds, and a base that depends on it. */
  private static Value newBase(Function kernel, Loops loops, Block header) {
    int phis = header.phiCount();
    List<Value> old = header.takeInstructions();
    old.subList(0, phis).forEach(header::append);
    var ir = new Builder(kernel, header);
    ir.at(old.getFirst().position());
    Value round = ir.keep(new Value(Op.PHI, Type.I32, 0, null));
    Value next = ir.add(round, 1);
    round.setOperands(
        header.predecessors().stream()
            .map(from -> loops.contains(header, from) ? next : Value.i32(0))
            .toList());
    Value zero = ir.resize(ir.and(round, Environment.OPAQUE_ZERO.value()), Type.I64, false);
    Value base = ir.apply(Op.OFFSET, Environment.SHARED_BASE.value(), zero);
    old.subList(phis, old.size()).forEach(header::append);
    return base;
  }

  private SharedBases() {}
}
