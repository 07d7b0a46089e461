package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.Pipeline;
import java.util.BitSet;
import java.util.List;

/**
 * Makes shared memory seem to move in each round of a loop around a barrier. Otherwise PoCL hoists
 * every address out of the loop, and then keeps an array of each, with an entry for each work-item.
 */
final class SharedBases {
  // The blocks that start such loops, and those that lie between a start and its last way back.
  private final BitSet starts = new BitSet();
  private final BitSet inLoops = new BitSet();

  private SharedBases(List<Block> blocks) {
    int nextBarrier = Integer.MAX_VALUE;
    for (Block block : blocks.reversed()) {
      if (block.instructions().stream().anyMatch(value -> value.op() == Op.BARRIER)) {
        nextBarrier = block.index();
      }
      for (Block predecessor : block.predecessors()) {
        if (predecessor.index() >= nextBarrier) {
          starts.set(block.index());
          inLoops.set(block.index(), predecessor.index() + 1);
        }
      }
    }
  }

  static void renewInLoops(Function kernel) {
    if (kernel.summary().has(Op.BARRIER)
        && kernel.summary().environment().contains(Environment.SHARED_BASE)) {
      new SharedBases(kernel.blocks()).renew(kernel);
    }
  }

  private void renew(Function kernel) {
    if (starts.isEmpty()) {
      return;
    }
    Rewriter.phisToVariables(kernel);
    var rounds = new Variable(Type.I32);
    inLoops.stream()
        .mapToObj(kernel.blocks()::get)
        .forEach(block -> {
          List<Value> users =
              block.instructions().stream().filter(SharedBases::startsAtBase).toList();
          Rewriter.prepend(
              kernel,
              block,
              ir -> {
                Value round = ir.get(rounds);
                if (starts.get(block.index())) {
                  ir.keep(new Value(Op.SET, Type.VOID, 0, rounds, ir.add(round, 1)));
                }
                Value base = baseIn(ir, round);
                users.forEach(user -> user.setOperand(0, base));
              });
        });
    Pipeline.tidy(kernel);
  }

  private static boolean startsAtBase(Value value) {
    return value.operandCount() > 0 && value.operand(0).is(Environment.SHARED_BASE);
  }

  private static Value baseIn(Builder ir, Value round) {
    Value zero = ir.and(round, Environment.OPAQUE_ZERO.value());
    return ir.apply(Op.OFFSET, Environment.SHARED_BASE.value(), ir.resize(zero, Type.I64, false));
  }
}
