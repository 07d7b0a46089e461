package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.support.Alignment;

/**
 * The layout of the scratch memory of one work-item of a resumable kernel: the scheduler's own
 * state, then a record for each thread, then each thread's local memory.
 *
 * @param words the most values that a lane offers in any gather of the module
 */
record Scratch(int words) {
  static final int WARP_SIZE = 32;

  /**
   * What a thread is waiting for when its step returns. Each warp has one set of lanes for each.
   */
  enum State {
    DONE(0),
    READY(1),
    GATHERING(2),
    CONVERGING(3),
    YIELDED(4),
    /** At a barrier, until the rest of its warp is. */
    ARRIVING_TO_WAIT(5),
    ARRIVING_TO_CONTINUE(6),
    /** At a barrier where its warp has been counted. */
    PARKED(7);

    final int code;

    State(int code) {
      this.code = code;
    }
  }

  // The scheduler's state.
  static final int WARP_COUNT = 0;
  static final int CURRENT_WARP = 4;
  static final int LIVE_WARPS = 8;
  static final int OPEN_BARRIERS = 12;
  static final int BARRIERS = 16;
  static final int BARRIER_BYTES = 16;
  static final int LANE_SETS = BARRIERS + 16 * BARRIER_BYTES;
  static final int LANE_SETS_BYTES = 32;
  static final int RECORDS = 1536;

  // A barrier.
  static final int ARRIVED = 0;
  static final int EXPECTED = 4;
  static final int VOTES = 8;
  static final int PARKED_WARPS = 12;

  // A thread's record. The key has 64 bits: a gather's mask, a place in the code or a barrier's
  // number.
  static final int KEY = 0;
  static final int THREADS_EXPECTED = 8;
  static final int VOTE = 12;
  static final int RESULT = 16;
  static final int BALLOT = 20;
  static final int FRAME = 24;
  static final int THREAD_INDEX = 32;
  static final int OUTBOX = 48;

  /**
   * In the record of a warp's first lane: for how many turns its converging lanes have been held.
   */
  static final int TURNS_HELD = 28;

  /**
   * Offered values are copied here when a gather completes, so a lane may run on while others read.
   */
  int inbox() {
    return OUTBOX + Integer.BYTES * words;
  }

  int recordBytes() {
    return inbox() + Integer.BYTES * words;
  }

  /**
   * An odd number of cache lines or their halves, so that threads' frames do not share cache sets.
   */
  static long localStride(long localBytes, int alignment) {
    long stride = Alignment.roundUp(localBytes, alignment);
    return stride % 256 == 0 ? stride + Math.max(alignment, 64) : stride;
  }

  /** Any block has at least one warp, whose threads' shares hold what is needed only once. */
  long bytesPerThread(long localStride, int alignment) {
    return Alignment.roundUp(
        Math.ceilDiv(RECORDS + alignment, WARP_SIZE) + recordBytes() + localStride, Long.BYTES);
  }

  Value record(Builder ir, Value worker, Value thread) {
    return ir.add(ir.add(worker, ir.wide(ir.mul(thread, recordBytes()))), RECORDS);
  }

  /** Where a warp's set of the lanes in {@code state} is. */
  static Address lanes(Builder ir, Value worker, Value warp, Value state) {
    return field(
        ir,
        ir.add(
            worker, ir.wide(ir.add(ir.mul(warp, LANE_SETS_BYTES), ir.mul(state, Integer.BYTES)))),
        LANE_SETS);
  }

  /** A field of the running thread's record. */
  static Address own(Builder ir, int field) {
    return field(ir, Environment.THREAD_STATE.value(), field);
  }

  static Address field(Builder ir, Value structure, long offset) {
    return Address.global(ir.add(structure, offset));
  }
}
