package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits each value that is linear in {@code %tid.x} into {@code rest + index * scale}, building
 * the rests as it is shown a kernel's instructions in order. No split assumes that a sum does not
 * wrap: one that is only likely to hold comes with a guard that says when it does.
 */
final class ThreadSplits {
  private static final int LARGEST_SCALE = 1 << 10;
  private static final int MOST_THREADS = 1024;
  private static final int DEEPEST_BOUND = 5;
  private static final long UNBOUNDED = 1L << 31;
  private static final Value THREAD = Environment.THREAD_X.value();
  private static final Value WIDE_THREAD = Environment.WIDE_THREAD_X.value();

  /** Modulo the width of {@code rest} and {@code index}, and wherever {@code guard} is true. */
  record Split(Value rest, Value index, long scale, Value guard) {
    Split with(Value otherRest, long otherScale) {
      return new Split(otherRest, index, otherScale, guard);
    }
  }

  private final Builder ir;
  private final boolean guarding;
  private final boolean inSubgroups;

  /** An instruction's mark is its place here, or -1 if it does not split. */
  private final List<Split> splits = new ArrayList<>();

  private final List<Value> counters = new ArrayList<>();
  private final List<Value> merges = new ArrayList<>();

  ThreadSplits(Builder ir, boolean guarding, boolean inSubgroups) {
    this.ir = ir;
    this.guarding = guarding;
    this.inSubgroups = inSubgroups;
  }

  /** Appends {@code instruction} to the builder's block, with whatever its split needs. */
  void append(Value instruction) {
    ir.block().append(instruction);
    record(
        instruction,
        instruction.type() == Type.I32 || instruction.type() == Type.I64
            ? split(instruction)
            : null);
  }

  /** Lanes that left a loop at different times may have drifted apart, but they seldom have. */
  void endPhis() {
    for (Value phi : merges) {
      Value rest = ir.sub(phi, THREAD);
      Value ofFirstLane = ir.keep(new Value(Op.SUBGROUP_BROADCAST, Type.I32, 0, null, rest));
      Value drift =
          ir.keep(new Value(Op.SUBGROUP_OR, Type.I32, 0, null, ir.xor(rest, ofFirstLane)));
      record(phi, new Split(ofFirstLane, THREAD, 1, ir.eq(drift, 0)));
    }
    merges.clear();
  }

  /** Closes the loops, once all instructions have been appended. */
  void finish() {
    counters.forEach(this::complete);
  }

  @Nullable Split of(Value value) {
    if (value.op().isLeaf()) {
      return value == THREAD ? new Split(Value.i32(0), THREAD, 1, Value.TRUE) : null;
    }
    return value.mark < 0 ? null : splits.get(value.mark);
  }

  /**
   * Extends to 64 bits. Exact for a value of small magnitude, since the thread's part is small too.
   */
  Split widen(Split narrow) {
    return new Split(
        ir.resize(narrow.rest(), Type.I64, true), WIDE_THREAD, narrow.scale(), narrow.guard());
  }

  private void record(Value value, @Nullable Split split) {
    boolean usable = split != null && Math.abs(split.scale()) <= LARGEST_SCALE;
    value.mark = usable ? splits.size() : -1;
    if (split != null && usable) {
      splits.add(split);
    }
  }

  private @Nullable Split split(Value value) {
    return switch (value.op()) {
      case ADD, SUB -> sum(value);
      case MUL, SHL -> product(value);
      case SIGN_EXTEND, ZERO_EXTEND -> extension(value);
      case PHI -> phi(value);
      default -> null;
    };
  }

  private @Nullable Split sum(Value value) {
    Split left = of(value.operand(0));
    Split right = of(value.operand(1));
    if (left != null && right == null) {
      return left.with(ir.apply(value.op(), left.rest(), value.operand(1)), left.scale());
    }
    if (left == null && right != null) {
      return right.with(
          ir.apply(value.op(), value.operand(0), right.rest()),
          value.op() == Op.ADD ? right.scale() : -right.scale());
    }
    return null;
  }

  private @Nullable Split product(Value value) {
    Split split = of(value.operand(0));
    long factor = factorOf(value);
    return split == null || factor == UNBOUNDED
        ? null
        : split.with(ir.mul(split.rest(), factor), split.scale() * factor);
  }

  private @Nullable Split extension(Value value) {
    Split narrow = of(value.operand(0));
    if (narrow != null && boundOf(value.operand(0), DEEPEST_BOUND) < UNBOUNDED) {
      return widen(narrow);
    }
    if (narrow == null || narrow.scale() != 1) {
      return null;
    }
    if (value.op() == Op.SIGN_EXTEND) {
      Value index =
          narrow.guard() == Value.TRUE
              ? value
              : ir.resize(ir.add(narrow.rest(), THREAD), Type.I64, true);
      return new Split(Value.i64(0), index, 1, narrow.guard());
    }
    boolean certain = leavesRoomForBlock(narrow.rest());
    if (!certain && !guarding) {
      return null;
    }
    Value fits = certain ? Value.TRUE : ir.ult(narrow.rest(), -MOST_THREADS);
    return new Split(ir.wide(narrow.rest()), WIDE_THREAD, 1, ir.and(narrow.guard(), fits));
  }

  /**
   * Whether adding a thread's index cannot carry out of 32 bits. A grid is at most 2^32 threads
   * wide.
   */
  private static boolean leavesRoomForBlock(Value start) {
    if (start.op() != Op.MUL && start.op() != Op.SHL) {
      return false;
    }
    Value a = start.operand(0);
    Value b = start.operand(1);
    if (b.isConstant()) {
      return (start.op() == Op.SHL ? b.immediate() : Long.numberOfTrailingZeros(b.immediate()))
          >= Integer.numberOfTrailingZeros(MOST_THREADS);
    }
    return start.op() == Op.MUL
        && ((a.is(Environment.BLOCK_X) && b.is(Environment.BLOCK_SIZE_X))
            || (b.is(Environment.BLOCK_X) && a.is(Environment.BLOCK_SIZE_X)));
  }

  /** A loop's counter splits as it did on the way in. */
  private @Nullable Split phi(Value phi) {
    List<Block> predecessors = phi.block().predecessors();
    int here = phi.block().index();
    if (predecessors.getLast().index() < here) {
      if (inSubgroups
          && phi.type() == Type.I32
          && phi.operands().stream()
              .map(this::of)
              .allMatch(split -> split != null && split.scale() == 1)) {
        merges.add(phi);
      }
      return null;
    }
    Split entering = predecessors.get(1).index() < here ? null : of(phi.operand(0));
    if (entering == null) {
      return null;
    }
    counters.add(phi);
    return entering.with(ir.keep(phi.with(new Value[phi.operandCount()])), entering.scale());
  }

  private void complete(Value phi) {
    Split whole = requireNonNull(of(phi));
    for (int edge = 0; edge < phi.operandCount(); edge++) {
      Split incoming = of(phi.operand(edge));
      if (incoming != null && incoming.equals(whole.with(incoming.rest(), whole.scale()))) {
        whole.rest().setOperand(edge, incoming.rest());
      } else {
        Block from = phi.block().predecessors().get(edge);
        Value terminator = from.instructions().removeLast();
        ir.continueIn(from);
        whole
            .rest()
            .setOperand(edge, ir.sub(phi.operand(edge), ir.mul(whole.index(), whole.scale())));
        from.append(terminator);
      }
    }
  }

  /** The most that a value which is never negative can be. */
  private static long boundOf(Value value, int depth) {
    if (value.attachment() instanceof Environment part) {
      return Environment.THREAD.contains(part) || Environment.BLOCK_SIZE.contains(part)
          ? MOST_THREADS
          : UNBOUNDED;
    }
    if (value.isConstant() || depth == 0) {
      return value.isConstant() ? Math.min(value.immediate(), UNBOUNDED) : UNBOUNDED;
    }
    long bound =
        switch (value.op()) {
          case ADD -> boundOf(value.operand(0), depth - 1) + boundOf(value.operand(1), depth - 1);
          case MUL -> boundOf(value.operand(0), depth - 1) * boundOf(value.operand(1), depth - 1);
          case SHL -> boundOf(value.operand(0), depth - 1) * factorOf(value);
          default -> UNBOUNDED;
        };
    return Math.min(bound, UNBOUNDED);
  }

  /** What a multiplication or shift multiplies by, if that is a small constant. */
  private static long factorOf(Value value) {
    Value by = value.operand(1);
    boolean small =
        by.isConstant()
            && (value.op() == Op.SHL
                ? by.immediate() >= 0 && by.immediate() < 16
                : by.signed() > -(1 << 16) && by.signed() < 1 << 16);
    return !small ? UNBOUNDED : value.op() == Op.SHL ? 1L << by.immediate() : by.signed();
  }
}
