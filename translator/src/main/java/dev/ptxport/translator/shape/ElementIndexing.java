package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.DeadCode;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.shape.ThreadSplits.Split;
import dev.ptxport.translator.support.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spells each access that neighbouring threads make to neighbouring elements as {@code
 * pointer[index]}, the one form in which CPU drivers reliably see that and use a vector instruction
 * instead of a gather. PTX has scaled the index to bytes and mixed it into sums and loop counters.
 */
final class ElementIndexing {
  /** Each guarded access doubles, so past this many the driver's time matters more. */
  private static final int MOST_GUARDED = 48;

  private record Sum(Value base, Value rest, Block block) {}

  private final Builder ir;
  private final ThreadSplits splits;
  private final Map<Sum, Value> pointers = new HashMap<>();

  /**
   * For each access that is right only under a guard: the guard, and the offset to use otherwise.
   */
  private final Map<Value, List<Value>> guarded = new HashMap<>();

  private ElementIndexing(Function kernel, boolean guarding, boolean inSubgroups) {
    ir = new Builder(kernel, kernel.entry());
    splits = new ThreadSplits(ir, guarding, inSubgroups);
  }

  /** {@code guarding} allows a branch around an access, for a device that runs threads as lanes. */
  static void run(Function kernel, boolean guarding, boolean inSubgroups) {
    if (!kernel.summary().environment().contains(Environment.THREAD_X)) {
      return;
    }
    var indexing = new ElementIndexing(kernel, guarding, inSubgroups);
    kernel.blocks().forEach(indexing::rewrite);
    indexing.splits.finish();
    if (!indexing.guarded.isEmpty()) {
      Rewriter.rewrite(kernel, indexing.guarded::containsKey, indexing::guard);
      Pipeline.tidy(kernel);
      return;
    }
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
      if (instruction.op() != Op.PHI) {
        splits.endPhis();
      }
      instruction.mark = -1;
      if ((instruction.op() != Op.LOAD && instruction.op() != Op.STORE) || !index(instruction)) {
        splits.append(instruction);
      }
    }
  }

  private boolean index(Value access) {
    Value base = access.operand(0);
    Split split = splitOffset(access);
    int size = (access.op() == Op.LOAD ? access : access.operand(2)).type().bytes();
    if (split == null
        || split.scale() != size
        || access.immediate() % size != 0
        || base.is(Environment.LOCAL_BASE)) {
      return false;
    }
    boolean certain = split.guard().isConstant(1);
    if (!certain && (!base.is(Environment.GLOBAL_BASE) || guarded.size() == MOST_GUARDED)) {
      return false;
    }
    Value rest = split.rest();
    Value[] operands = access.operands().toArray(Value[]::new);
    operands[0] =
        pointers.computeIfAbsent(
            new Sum(base, rest.op() == Op.SIGN_EXTEND ? rest.operand(0) : rest, ir.block()),
            _ -> ir.apply(Op.OFFSET, base, rest));
    operands[1] = split.index();
    Value indexed =
        ir.keep(
            new Value(
                access.op() == Op.LOAD ? Op.LOAD_ELEMENT : Op.STORE_ELEMENT,
                access.type(),
                access.immediate(),
                null,
                operands));
    access.replaceWith(indexed);
    if (!certain) {
      guarded.put(indexed, List.of(split.guard(), access.operand(1)));
    }
    return true;
  }

  private @Nullable Split splitOffset(Value access) {
    Value offset = access.operand(1);
    if (access.immediate() < -(1 << 30) || access.immediate() > 1 << 30) {
      return null;
    }
    if (access.operand(0).is(Environment.SHARED_BASE) && offset.op() == Op.SIGN_EXTEND) {
      // An offset into shared memory is small, or the access is out of bounds.
      Split narrow = splits.of(offset.operand(0));
      return narrow == null ? null : splits.widen(narrow);
    }
    return splits.of(offset);
  }

  /** The other way goes through a generic pointer, or the driver would merge the two again. */
  private void guard(Builder at, Value indexed) {
    List<Value> guardAndOffset = requireNonNull(guarded.get(indexed));
    Value[] operands = indexed.operands().toArray(Value[]::new);
    Value likely = indexed.with(operands.clone());
    operands[0] = Environment.GENERIC_BASE.value();
    operands[1] = guardAndOffset.getLast();
    var otherwise =
        new Value(
            indexed.type() == Type.VOID ? Op.STORE : Op.LOAD,
            indexed.type(),
            indexed.immediate(),
            null,
            operands);
    if (indexed.type() == Type.VOID) {
      at.ifElse(guardAndOffset.getFirst(), () -> at.keep(likely), () -> at.keep(otherwise));
    } else {
      indexed.replaceWith(
          at.choose(
              indexed.type(),
              guardAndOffset.getFirst(),
              () -> at.keep(likely),
              () -> at.keep(otherwise)));
    }
  }
}
