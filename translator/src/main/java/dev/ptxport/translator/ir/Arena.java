package dev.ptxport.translator.ir;

import dev.ptxport.translator.support.Batches;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the parts of one large function close together in memory: see {@link Batches}. */
final class Arena {
  /** Fewer instructions stay in the processor's caches, wherever they lie. */
  private static final int LEAST_MOVED = 2048;

  private final Batches<Block> blocks = new Batches<>(Block::new);
  private final List<Batches<Value>> byOperandCount = new ArrayList<>();
  private final List<Batches<Block[]>> bySuccessorCount = new ArrayList<>();
  private int seen;

  Block newBlock() {
    return blocks.get();
  }

  /** What to use in place of an instruction that nothing refers to yet. */
  Value moved(Value fresh) {
    if (seen < LEAST_MOVED) {
      if (++seen == LEAST_MOVED) {
        open();
      }
      return fresh;
    }
    if (fresh.operandCount() >= byOperandCount.size()) {
      return fresh;
    }
    Value copy = byOperandCount.get(fresh.operandCount()).get().becomeCopyOf(fresh);
    for (int i = 0; i < copy.operandCount(); i++) {
      Value operand = copy.operand(i);
      if (operand.isConstant() && !operand.isShared()) {
        copy.setOperand(i, byOperandCount.getFirst().get().becomeCopyOf(operand));
      }
    }
    return copy;
  }

  Block[] moved(Block[] successors) {
    if (successors.length >= bySuccessorCount.size()) {
      return successors;
    }
    Block[] copy = bySuccessorCount.get(successors.length).get();
    System.arraycopy(successors, 0, copy, 0, copy.length);
    return copy;
  }

  private void open() {
    IntStream.rangeClosed(0, 3)
        .forEach(count -> byOperandCount.add(new Batches<>(() -> Value.blank(count))));
    IntStream.rangeClosed(0, 2)
        .forEach(count -> bySuccessorCount.add(new Batches<>(() -> new Block[count])));
  }
}
