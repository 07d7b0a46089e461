package dev.ptxport.translator.instructions;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Emitter;
import dev.ptxport.translator.lower.Site;
import java.util.List;

/**
 * The values of the special registers. Each block is a cluster of its own, on a device of one SM.
 */
final class SpecialRegisters {
  /** How far the clock moves for each reading, so that a loop that waits on it ends soon. */
  private static final int CLOCK_STEP = 32;

  private static final int MOST_WARPS = 32;

  static Value read(Site site, Argument.Special special) {
    Builder ir = site.ir;
    return switch (special.register()) {
      case TID -> component(Environment.THREAD, special);
      case NTID -> component(Environment.BLOCK_SIZE, special);
      case CTAID, CLUSTERID -> component(Environment.BLOCK, special);
      case NCTAID, NCLUSTERID -> component(Environment.GRID_SIZE, special);
      case CLUSTER_NCTAID -> Value.i32(special.component() < 3 ? 1 : 0);
      case CLUSTER_NCTARANK, NSMID -> Value.i32(1);
      case CLUSTER_CTAID, CLUSTER_CTARANK, SMID, ENVREG, PM -> Value.i32(0);
      case CURRENT_GRAPH_EXEC, PM_64 -> Value.i64(0);
      case IS_EXPLICIT_CLUSTER -> Value.FALSE;
      case LANEID -> ir.lane();
      case WARPID -> ir.lshr(Environment.LINEAR_THREAD.value(), 5);
      case NWARPID -> Value.i32(MOST_WARPS);
      case GRIDID -> ir.load(Type.I64, ir.control(ControlBlock.LAUNCH));
      case LANEMASK_EQ -> ir.shl(Value.i32(1), ir.lane());
      case LANEMASK_GE -> ir.shl(Value.i32(-1), ir.lane());
      case LANEMASK_GT -> ir.shl(Value.i32(-2), ir.lane());
      case LANEMASK_LT -> ir.not(ir.shl(Value.i32(-1), ir.lane()));
      case LANEMASK_LE -> ir.not(ir.shl(Value.i32(-2), ir.lane()));
      case CLOCK64, GLOBALTIMER -> advanceClock(ir, Value.i64(CLOCK_STEP));
      case CLOCK, GLOBALTIMER_LO -> ir.lowHalf(advanceClock(ir, Value.i64(CLOCK_STEP)));
      case CLOCK_HI, GLOBALTIMER_HI -> ir.highHalf(advanceClock(ir, Value.i64(CLOCK_STEP)));
      case DYNAMIC_SMEM_SIZE -> Environment.DYNAMIC_SHARED_BYTES.value();
      case TOTAL_SMEM_SIZE, AGGR_SMEM_SIZE -> {
        int unit = site.architecture() >= 30 && site.architecture() < 80 ? 256 : 128;
        yield ir.and(ir.add(ir.lowHalf(sharedBytes(ir)), unit - 1), -unit);
      }
      case RESERVED_SMEM_OFFSET_BEGIN, RESERVED_SMEM_OFFSET_0 -> inReservedShared(site, 0);
      case RESERVED_SMEM_OFFSET_1 -> inReservedShared(site, Emitter.RESERVED_SHARED_BYTES / 2);
      case RESERVED_SMEM_OFFSET_END -> inReservedShared(site, Emitter.RESERVED_SHARED_BYTES);
      case RESERVED_SMEM_OFFSET_CAP -> Value.i32(Emitter.RESERVED_SHARED_BYTES);
    };
  }

  /** The block's static and dynamic shared memory together. */
  static Value sharedBytes(Builder ir) {
    return ir.add(
        Environment.DYNAMIC_SHARED_OFFSET.value(),
        ir.wide(Environment.DYNAMIC_SHARED_BYTES.value()));
  }

  /** OpenCL has no clock, so time is a counter that all threads move on. Gives its new value. */
  static Value advanceClock(Builder ir, Value ticks) {
    return ir.add(
        ir.atomic(Op.ATOMIC_ADD, Ordering.RELAXED, ir.control(ControlBlock.CLOCK), ticks), ticks);
  }

  private static Value inReservedShared(Site site, int offset) {
    return site.ir.lowHalf(site.ir.add(site.reservedShared(), offset));
  }

  private static Value component(List<Environment> vector, Argument.Special special) {
    return special.component() < vector.size()
        ? vector.get(special.component()).value()
        : Value.i32(0);
  }

  private SpecialRegisters() {}
}
