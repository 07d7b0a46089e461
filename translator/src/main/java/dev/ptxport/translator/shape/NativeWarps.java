package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;

/** Warps as sub-groups of 32. */
final class NativeWarps extends ConvergentWarps {
  @Override
  void barrier(Builder ir) {
    ir.keep(new Value(Op.SUBGROUP_BARRIER, Type.VOID, 0, null));
  }

  @Override
  Poll poll(Builder ir, Value vote) {
    return new Poll(ballot(ir, Value.TRUE), ballot(ir, ir.ne(ir.and(vote, 1), 0)));
  }

  @Override
  boolean isBroadcast(Value lane) {
    return lane.isConstant();
  }

  @Override
  Value shuffle(Builder ir, Value offered, Value lane) {
    Op op = isBroadcast(lane) ? Op.SUBGROUP_BROADCAST : Op.SUBGROUP_SHUFFLE;
    return ir.keep(new Value(op, Type.I32, 0, null, offered, lane));
  }

  private static Value ballot(Builder ir, Value vote) {
    return ir.keep(new Value(Op.SUBGROUP_BALLOT, Type.I32, 0, null, vote));
  }
}
