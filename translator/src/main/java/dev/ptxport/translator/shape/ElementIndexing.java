package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.DeadCode;
import dev.ptxport.translator.support.Cancellation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spells each access that neighbouring threads make to neighbouring elements as {@code
 * pointer[index]}, the one form in which CPU drivers reliably see that and use a vector instruction
 * instead of a gather. PTX has scaled the index to bytes and mixed it into sums and loop counters,
 * so this splits each value that is linear in {@code %tid.x} into {@code rest + index * scale}.
 * Every split is exact; none assumes that a sum does not wrap.
 */
final class ElementIndexing {
  private static final int LARGEST_SCALE = 1 << 10;
  private static final int MOST_THREADS = 1024;
  private static final int DEEPEST_BOUND = 5;
  private static final long UNBOUNDED = 1L << 31;
  private static final Value THREAD = Environment.THREAD_X.value();
  private static final Value WIDE_THREAD = Environment.WIDE_THREAD_X.value();

  /** Modulo the width of {@code rest} and {@code index}. */
  private record Split(Value rest, Value index, long scale) {}

  private record Sum(Value base, Value rest, Block block) {}

  private final Builder ir;

  /** An instruction's mark is its place here, or -1 if it does not split. */
  private final List<Split> splits = new ArrayList<>();

  private final List<Value> splitPhis = new ArrayList<>();
  private final Map<Sum, Value> pointers = new HashMap<>();

  private ElementIndexing(Function kernel) {
    ir = new Builder(kernel, kernel.entry());
  }

  static void run(Function kernel) {
    if (!kernel.summary().environment().contains(Environment.THREAD_X)) {
      return;
    }
    var indexing = new ElementIndexing(kernel);
    kernel.blocks().forEach(indexing::rewrite);
    indexing.splitPhis.forEach(indexing::complete);
    if (!indexing.pointers.isEmpty()) {
      kernel.forEachInstruction(Value::resolveOperands);
    }
    DeadCode.run(kernel);
  }

  private void rewrite(Block block) {
    Cancellation.check();
    ir.continueIn(block);
    for (Value instruction : block.takeInstructions()) {
      ir.at(instruction.position());
      instruction.mark = -1;
      if ((instruction.op() != Op.LOAD && instruction.op() != Op.STORE) || !index(instruction)) {
        block.append(instruction);
        Split split = split(instruction);
        if (split != null && Math.abs(split.scale()) <= LARGEST_SCALE) {
          instruction.mark = splits.size();
          splits.add(split);
        }
      }
    }
  }

  private @Nullable Split splitOf(Value value) {
    if (value.op().isLeaf()) {
      return value == THREAD ? new Split(Value.i32(0), THREAD, 1) : null;
    }
    return value.mark < 0 ? null : splits.get(value.mark);
  }

  private @Nullable Split split(Value value) {
    if (value.type() != Type.I32 && value.type() != Type.I64) {
      return null;
    }
    return switch (value.op()) {
      case ADD, SUB -> sum(value);
      case MUL, SHL -> product(value);
      case SIGN_EXTEND, ZERO_EXTEND -> extension(value);
      case PHI -> phi(value);
      default -> null;
    };
  }

  private @Nullable Split sum(Value value) {
    Split left = splitOf(value.operand(0));
    Split right = splitOf(value.operand(1));
    if (left != null && right == null) {
      return new Split(
          ir.apply(value.op(), left.rest(), value.operand(1)), left.index(), left.scale());
    }
    if (left == null && right != null) {
      return new Split(
          ir.apply(value.op(), value.operand(0), right.rest()),
          right.index(),
          value.op() == Op.ADD ? right.scale() : -right.scale());
    }
    return null;
  }

  private @Nullable Split product(Value value) {
    Split split = splitOf(value.operand(0));
    long factor = factorOf(value);
    return split == null || factor == UNBOUNDED
        ? null
        : new Split(ir.mul(split.rest(), factor), split.index(), split.scale() * factor);
  }

  private @Nullable Split extension(Value value) {
    Split narrow = splitOf(value.operand(0));
    if (narrow != null && boundOf(value.operand(0), DEEPEST_BOUND) < UNBOUNDED) {
      return widen(narrow);
    }
    if (narrow == null || narrow.scale() != 1) {
      return null;
    }
    if (value.op() == Op.SIGN_EXTEND) {
      return new Split(Value.i64(0), value, 1);
    }
    return leavesRoomForBlock(narrow.rest())
        ? new Split(ir.wide(narrow.rest()), WIDE_THREAD, 1)
        : null;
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

  /** Exact for a value of small magnitude, since the thread's part is small too. */
  private Split widen(Split narrow) {
    return new Split(ir.resize(narrow.rest(), Type.I64, true), WIDE_THREAD, narrow.scale());
  }

  /** A loop's counter splits as it did on the way in. */
  private @Nullable Split phi(Value phi) {
    List<Block> predecessors = phi.block().predecessors();
    if (predecessors.size() < 2 || predecessors.get(1).index() < phi.block().index()) {
      return null;
    }
    Split entering = splitOf(phi.operand(0));
    if (entering == null) {
      return null;
    }
    splitPhis.add(phi);
    return new Split(
        ir.keep(phi.with(new Value[phi.operandCount()])), entering.index(), entering.scale());
  }

  private void complete(Value phi) {
    Split whole = requireNonNull(splitOf(phi));
    for (int edge = 0; edge < phi.operandCount(); edge++) {
      Split incoming = splitOf(phi.operand(edge));
      if (incoming != null
          && incoming.index() == whole.index()
          && incoming.scale() == whole.scale()) {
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

  private boolean index(Value access) {
    Value base = access.operand(0);
    Value offset = access.operand(1);
    Split split = splitOf(offset);
    if (base.is(Environment.SHARED_BASE)
        && offset.op() == Op.SIGN_EXTEND
        && Math.abs(access.immediate()) < UNBOUNDED / 2) {
      // An offset into shared memory is small, or the access is out of bounds.
      Split narrow = splitOf(offset.operand(0));
      split = narrow == null ? null : widen(narrow);
    }
    int size = (access.op() == Op.LOAD ? access : access.operand(2)).type().bytes();
    if (split == null
        || split.scale() != size
        || access.immediate() % size != 0
        || access.immediate() != (int) access.immediate()
        || base.is(Environment.LOCAL_BASE)) {
      return false;
    }
    Value rest = split.rest();
    Value[] operands = access.operands().toArray(Value[]::new);
    boolean narrowed = rest.op() == Op.SIGN_EXTEND;
    operands[0] =
        pointers.computeIfAbsent(
            new Sum(base, narrowed ? rest.operand(0) : rest, ir.block()),
            _ -> ir.apply(Op.OFFSET, base, rest));
    operands[1] = split.index();
    access.replaceWith(
        ir.keep(
            new Value(
                access.op() == Op.LOAD ? Op.LOAD_ELEMENT : Op.STORE_ELEMENT,
                access.type(),
                access.immediate(),
                null,
                operands)));
    return true;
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
