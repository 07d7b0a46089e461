package dev.ptxport.devicetests.programs;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** One step of a random program, as PTX and as what it does to a simulated thread. */
sealed interface Step {
  String ptx();

  record Compute(String ptx, Consumer<Simulator.Lane> effect) implements Step {}

  record Label(int number) implements Step {
    @Override
    public String ptx() {
      return "L" + number + ":";
    }
  }

  /** A condition leaves its answer in the predicate {@code p}. */
  record Condition(String ptx, Predicate<Simulator.Lane> holds) {
    static final Condition ALWAYS = new Condition("mov.pred p, 1;", _ -> true);
  }

  record Jump(Condition condition, int label) implements Step {
    @Override
    public String ptx() {
      return condition.ptx() + " @p bra L" + label + ";";
    }
  }

  record Return() implements Step {
    @Override
    public String ptx() {
      return "ret;";
    }
  }

  record Barrier() implements Step {
    @Override
    public String ptx() {
      return "barrier.sync 0;";
    }
  }

  /** Adds to a register the number of the block's threads in which it is odd. */
  record Census(int register) implements Step {
    @Override
    public String ptx() {
      return "and.b32 t, v%1$d, 1; setp.ne.u32 p, t, 0; barrier.red.popc.u32 t, 1, p; add.u32 v%1$d, v%1$d, t;"
          .formatted(register);
    }
  }

  /** Adds to a register what a partner lane offers, unless that lane has exited. */
  record Shuffle(int register, int distance, boolean wholeWarp) implements Step {
    @Override
    public String ptx() {
      if (wholeWarp) {
        return "shfl.sync.bfly.b32 t, v%1$d, %2$d, 31, -1; add.u32 v%1$d, v%1$d, t;"
            .formatted(register, distance);
      }
      return """
      vote.sync.ballot.b32 s, 1, -1; shfl.sync.bfly.b32 t, v%1$d, %2$d, 31, -1;
      xor.b32 x, lane, %2$d; shr.u32 s, s, x; and.b32 s, s, 1; mad.lo.u32 v%1$d, s, t, v%1$d;\
      """
          .formatted(register, distance);
    }
  }
}
