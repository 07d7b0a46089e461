package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Warps as sub-groups of 32. A gather of one value still goes through shared memory, since Intel's
 * CPU runtime shuffles lane by lane. Wider ones would need too much of it.
 */
final class NativeWarps extends ConvergentWarps {
  private final Exchange exchange = new Exchange(false);
  private final Set<Value> exchanged = new HashSet<>();

  @Override
  void barrier(Builder ir) {
    ir.keep(new Value(Op.SUBGROUP_BARRIER, Type.VOID, 0, null));
  }

  @Override
  Poll poll(Builder ir, Value vote) {
    return new Poll(ballot(ir, Value.TRUE), ballot(ir, ir.ne(ir.and(vote, 1), 0)));
  }

  @Override
  void offer(Builder ir, Value gather, List<Value> fetches) {
    if (gather.operandCount() == 2
        && !fetches.stream().allMatch(fetch -> fetch.operand(1).isConstant())) {
      exchanged.add(gather);
      barrier(ir);
      exchange.write(ir, gather.operand(1));
      barrier(ir);
    }
  }

  @Override
  Value fetch(Builder ir, Value gather, Value offered, Value lane) {
    if (exchanged.contains(gather)) {
      return exchange.read(ir, offered, lane);
    }
    Op op = lane.isConstant() ? Op.SUBGROUP_BROADCAST : Op.SUBGROUP_SHUFFLE;
    return ir.keep(new Value(op, Type.I32, 0, null, offered, lane));
  }

  private static Value ballot(Builder ir, Value vote) {
    return ir.keep(new Value(Op.SUBGROUP_BALLOT, Type.I32, 0, null, vote));
  }
}
