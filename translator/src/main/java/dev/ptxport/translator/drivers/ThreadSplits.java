package dev.ptxport.translator.drivers;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Split} of each value that is linear in {@code %tid.x}, building the rests as it
 * is shown a kernel's instructions in order. Every split is exact. Which values are the same in
 * neighbouring threads is only an estimate, on which nothing but speed depends.
 */
final class ThreadSplits {
  private static final int LARGEST_SCALE = 1 << 10;
  private static final Value THREAD = Environment.THREAD_X.value();
  private static final Value WIDE_THREAD = Environment.WIDE_THREAD_X.value();

  // The mark of an instruction that does not split. Any other is its place in the list.
  private static final int SAME = -1;
  private static final int VARIES = -2;

  private final Builder ir;
  private final Lanes lanes;
  private final List<Split> splits = new ArrayList<>();
  private final List<Value> counters = new ArrayList<>();
  private final Set<Value> usuallySame = new HashSet<>();
  private @Nullable Loops loops;

  ThreadSplits(Builder ir, Lanes lanes) {
    this.ir = ir;
    this.lanes = lanes;
  }

  /** The values that a warp's lanes usually share, though no driver can tell. */
  Set<Value> usuallySame() {
    return usuallySame;
  }

  /** Appends {@code instruction} to the builder's block, with whatever its split needs. */
  void append(Value instruction) {
    ir.block().append(instruction);
    Split split =
        instruction.type() == Type.I32 || instruction.type() == Type.I64
            ? split(instruction)
            : null;
    if (split != null && Math.abs(split.scale()) <= LARGEST_SCALE) {
      instruction.mark = splits.size();
      splits.add(split);
    } else if (numbersWarp(instruction)) {
      instruction.mark = SAME;
      usuallySame.add(instruction);
    } else {
      instruction.mark = mayVary(instruction) ? VARIES : SAME;
    }
    if (!usuallySame.isEmpty() && instruction.mark != VARIES && hasDoubtfulOperand(instruction)) {
      usuallySame.add(restOf(instruction));
    }
  }

  /** Notes that an instruction has left the kernel, for one whose result differs by thread. */
  static void drop(Value instruction) {
    instruction.mark = VARIES;
  }

  /** Closes the loops, once all instructions have been appended. */
  void finish() {
    counters.forEach(this::complete);
  }

  @Nullable Split of(Value value) {
    if (!value.op().isLeaf()) {
      return value.mark < 0 ? null : splits.get(value.mark);
    }
    if (value.is(Environment.LINEAR_THREAD)) {
      return new Split(Environment.ROW_START.value(), THREAD, 1, null);
    }
    return value == THREAD ? new Split(Value.i32(0), THREAD, 1, null) : null;
  }

  /** Extends to 64 bits. Exact for a small value, since the thread's part is small too. */
  Split widen(Split narrow) {
    return new Split(ir.resize(narrow.rest(), Type.I64, true), WIDE_THREAD, narrow.scale(), null);
  }

  private @Nullable Split split(Value value) {
    return switch (value.op()) {
      case ADD, SUB -> sum(value);
      case MUL, SHL -> product(value);
      case SIGN_EXTEND, ZERO_EXTEND -> extension(value);
      case AND -> isLaneNumber(value) ? guess(value) : null;
      case PHI -> value.block().startsCycle() ? counter(value) : merge(value);
      default -> null;
    };
  }

  private @Nullable Split sum(Value value) {
    Split left = of(value.operand(0));
    Split right = of(value.operand(1));
    if (left != null && !varies(value.operand(1))) {
      return left.with(ir.apply(value.op(), left.rest(), value.operand(1)), left.scale());
    }
    if (right != null && !varies(value.operand(0))) {
      return right.with(
          ir.apply(value.op(), value.operand(0), right.rest()),
          value.op() == Op.ADD ? right.scale() : -right.scale());
    }
    return null;
  }

  private @Nullable Split product(Value value) {
    Split split = of(value.operand(0));
    long factor = IndexBounds.factorOf(value);
    return split == null || factor == IndexBounds.UNBOUNDED
        ? null
        : split.with(ir.mul(split.rest(), factor), split.scale() * factor);
  }

  private @Nullable Split extension(Value value) {
    Split narrow = of(value.operand(0));
    if (narrow != null && IndexBounds.isSmall(value.operand(0))) {
      return widen(narrow);
    }
    if (narrow == null || narrow.scale() != 1) {
      return null;
    }
    Value rest = narrow.rest();
    if (usuallySame.contains(rest) && !loops().isInLoop(value.block())) {
      return guess(value);
    }
    if (value.op() == Op.SIGN_EXTEND) {
      return new Split(Value.i64(0), lanes == Lanes.UNKNOWN ? value : signedIndex(rest), 1, null);
    }
    if (IndexBounds.leavesRoomForBlock(rest)) {
      return new Split(ir.wide(rest), WIDE_THREAD, 1, null);
    }
    return lanes == Lanes.UNKNOWN
        ? null
        : new Split(ir.wide(rest), WIDE_THREAD, 1, wrap(value.operand(0), rest));
  }

  /** Intel's compiler would turn a sum of narrowed values into shifts that it cannot follow. */
  private Value signedIndex(Value rest) {
    Value sum = ir.add(ir.add(rest, Environment.OPAQUE_ZERO.value()), THREAD);
    return ir.resize(sum, Type.I64, true);
  }

  /** The distance is zero unless some thread needs it, as even a masked-off wild access is slow. */
  private Split.Wrap wrap(Value sum, Value rest) {
    Value fits = ir.ult(rest, -Environment.MOST_THREADS);
    return new Split.Wrap(ir.ult(sum, rest), ir.select(fits, Value.i64(0), Value.i64(-1L << 32)));
  }

  /** Takes a value to go up by one from lane to lane, and leaves any difference in the rest. */
  private Split guess(Value value) {
    Value index = value.type() == Type.I32 ? THREAD : WIDE_THREAD;
    Value rest = ir.sub(value, index);
    usuallySame.add(rest);
    return new Split(rest, index, 1, null);
  }

  /** A thread's number modulo a power of two that is no less than a warp. */
  private boolean isLaneNumber(Value and) {
    long mask = and.operand(1).immediate();
    return takesThreadApart(and) && mask >= 31 && (mask & (mask + 1)) == 0;
  }

  /** A thread's number divided by such a power, or rounded down to one. */
  private boolean numbersWarp(Value value) {
    return switch (value.op()) {
      case LSHR, ASHR -> takesThreadApart(value) && value.operand(1).immediate() >= 5;
      case AND -> takesThreadApart(value) && (value.operand(1).immediate() & 31) == 0;
      default -> false;
    };
  }

  private boolean takesThreadApart(Value value) {
    Split split =
        lanes == Lanes.WARP && value.operand(1).isConstant() ? of(value.operand(0)) : null;
    return split != null && split.scale() == 1;
  }

  /** Lanes that leave a loop at different times drift apart, but they seldom do. */
  private @Nullable Split merge(Value phi) {
    Split first = of(phi.operand(0));
    if (first == null
        || !phi.operands().stream().map(this::of).allMatch(first::differsOnlyInRest)) {
      return null;
    }
    Value rest = ir.keep(phi.with(phi.operands().stream().map(this::restOf).toArray(Value[]::new)));
    if (lanes == Lanes.WARP && phi.block().predecessors().stream().anyMatch(this::endsRaggedLoop)) {
      usuallySame.add(rest);
    }
    return first.with(rest, first.scale());
  }

  private boolean endsRaggedLoop(Block block) {
    return varies(block.terminator())
        && Arrays.stream(block.successors()).anyMatch(next -> next.index() <= block.index());
  }

  /** A loop's counter splits as it did on the way in, with any wrap taken into its rest. */
  private @Nullable Split counter(Value phi) {
    Split entering =
        phi.block().predecessors().get(1).index() < phi.block().index() ? null : of(phi.operand(0));
    if (entering == null || (entering.wrap() != null && lanes != Lanes.WARP)) {
      return null;
    }
    counters.add(phi);
    Value rest = ir.keep(phi.with(new Value[phi.operandCount()]));
    return new Split(rest, entering.index(), entering.scale(), null);
  }

  private void complete(Value phi) {
    Split whole = requireNonNull(of(phi));
    for (int edge = 0; edge < phi.operandCount(); edge++) {
      Value incoming = phi.operand(edge);
      if (whole.differsOnlyInRest(of(incoming))) {
        whole.rest().setOperand(edge, restOf(incoming));
        continue;
      }
      Block from = phi.block().predecessors().get(edge);
      Value terminator = from.instructions().removeLast();
      ir.continueIn(from);
      Value rest = ir.sub(incoming, ir.mul(whole.index(), whole.scale()));
      from.append(terminator);
      whole.rest().setOperand(edge, rest);
      if (edge == 0) {
        usuallySame.add(rest);
      }
    }
  }

  private Value restOf(Value value) {
    Split split = of(value);
    return split == null ? value : split.rest();
  }

  private boolean mayVary(Value value) {
    if (value.op().polls() || value.op() == Op.RESULT) {
      return true;
    }
    for (int i = 0; i < knownOperands(value); i++) {
      if (varies(value.operand(i))) {
        return true;
      }
    }
    return false;
  }

  private boolean hasDoubtfulOperand(Value value) {
    return IntStream.range(0, knownOperands(value))
        .anyMatch(i -> usuallySame.contains(restOf(value.operand(i))));
  }

  /** Those that come round a loop have not been seen yet. */
  private static int knownOperands(Value value) {
    return value.op() == Op.PHI && value.block().startsCycle() ? 1 : value.operandCount();
  }

  private static boolean varies(Value value) {
    return value.op().isLeaf()
        ? value.attachment() instanceof Environment part && part.differsWithinRow()
        : value.mark != SAME;
  }

  private Loops loops() {
    if (loops == null) {
      loops = new Loops(ir.function());
    }
    return loops;
  }
}
