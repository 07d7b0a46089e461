package dev.ptxport.translator.drivers;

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
import dev.ptxport.translator.support.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spells each access that neighbouring threads make to neighbouring elements as {@code
 * pointer[index]}, the one form in which CPU drivers reliably see that and use a vector instruction
 * instead of a gather. PTX has scaled the index to bytes and mixed it into sums and loop counters.
 */
final class ElementIndexing {
  /** Each access whose index may wrap doubles, so past this many the driver's time matters more. */
  private static final int MOST_WRAPPING = 48;

  private static final int FARTHEST_DISPLACEMENT = 1 << 30;

  private record Sum(Value base, Value rest, Block block) {}

  private final Builder ir;
  private final ThreadSplits splits;
  private final Map<Sum, Value> pointers = new HashMap<>();
  private final Map<Value, Split> wrapping = new HashMap<>();

  private ElementIndexing(Function kernel, Lanes lanes) {
    ir = new Builder(kernel, kernel.entry());
    splits = new ThreadSplits(ir, lanes);
  }

  /** Tells whether it added sub-group operations. */
  static boolean run(Function kernel, Lanes lanes) {
    Set<Environment> used = kernel.summary().environment();
    if (!used.contains(Environment.THREAD_X) && !used.contains(Environment.LINEAR_THREAD)) {
      return false;
    }
    var indexing = new ElementIndexing(kernel, lanes);
    kernel.blocks().forEach(indexing::rewrite);
    indexing.finish(kernel);
    return Regrouping.run(kernel, indexing.splits.usuallySame());
  }

  private void rewrite(Block block) {
    Cancellation.check();
    ir.continueIn(block);
    List<Value> instructions = block.takeInstructions();
    for (int at = 0; at < instructions.size(); ) {
      Value instruction = instructions.get(at);
      ir.at(instruction.position());
      Element element =
          instruction.op() == Op.LOAD || instruction.op() == Op.STORE
              ? index(instructions.subList(at, instructions.size()))
              : null;
      if (element == null) {
        splits.append(instruction);
        at++;
      } else {
        element.parts().forEach(ThreadSplits::drop);
        at += element.parts().size();
      }
    }
  }

  private @Nullable Element index(List<Value> instructions) {
    Value base = instructions.getFirst().operand(0);
    Split split = splitOffset(instructions.getFirst());
    if (split == null
        || base.is(Environment.LOCAL_BASE)
        || (split.wrap() != null
            && (!base.is(Environment.GLOBAL_BASE) || wrapping.size() == MOST_WRAPPING))) {
      return null;
    }
    Element element = Element.startingWith(instructions, split.scale());
    if (element != null) {
      Value rest = split.rest();
      Value pointer =
          pointers.computeIfAbsent(
              new Sum(base, rest.op() == Op.SIGN_EXTEND ? rest.operand(0) : rest, ir.block()),
              _ -> ir.apply(Op.OFFSET, base, rest));
      Value access = element.access(ir, pointer, split.index());
      if (split.wrap() != null) {
        wrapping.put(access, split);
      }
    }
    return element;
  }

  private @Nullable Split splitOffset(Value access) {
    Value offset = access.operand(1);
    if (access.immediate() < -FARTHEST_DISPLACEMENT || access.immediate() > FARTHEST_DISPLACEMENT) {
      return null;
    }
    if (access.operand(0).is(Environment.SHARED_BASE) && offset.op() == Op.SIGN_EXTEND) {
      // An offset into shared memory is small, or the access is out of bounds.
      Split narrow = splits.of(offset.operand(0));
      return narrow == null ? null : splits.widen(narrow);
    }
    return splits.of(offset);
  }

  private void finish(Function kernel) {
    splits.finish();
    if (!wrapping.isEmpty()) {
      Rewriter.rewrite(kernel, wrapping::containsKey, this::accessEitherSide);
      Pipeline.tidy(kernel);
      return;
    }
    if (!pointers.isEmpty()) {
      kernel.forEachInstruction(Value::resolveOperands);
    }
    DeadCode.run(kernel);
  }

  /** The far side goes through a generic pointer, or the driver would merge the two again. */
  private void accessEitherSide(Builder at, Value access) {
    Split split = requireNonNull(wrapping.get(access));
    Split.Wrap wrap = requireNonNull(split.wrap());
    Value near = access.with(access.operands().toArray(Value[]::new));
    Value far = access.with(access.operands().toArray(Value[]::new));
    far.setOperand(0, at.apply(Op.OFFSET, Environment.GENERIC_BASE.value(), split.rest()));
    far.setOperand(1, at.add(split.index(), wrap.distance()));
    if (access.type() == Type.VOID) {
      at.ifElse(wrap.carried(), () -> at.keep(far), () -> at.keep(near));
    } else {
      access.replaceWith(
          at.choose(access.type(), wrap.carried(), () -> at.keep(far), () -> at.keep(near)));
    }
  }
}
