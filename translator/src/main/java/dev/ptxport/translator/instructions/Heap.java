package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.lower.Routine;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * {@code malloc} and {@code free}.
 *
 * <p>After its size, the heap holds a cursor, a map with one bit for each granule of 16 bytes, and
 * the granules. A block is a run of granules, the first of which holds their number. A thread owns
 * the bits that its atomic OR turned on, and gives them back if it cannot have its whole run. So
 * nobody waits, and free neighbours are one run without further work. The cursor is only a hint: it
 * hands contending threads different places to start, and {@code free} moves it back.
 */
final class Heap {
  static final Routine MALLOC =
      new Routine(
          "malloc",
          List.of(Type.I64),
          List.of(Type.I64),
          (code, in) -> List.of(new Heap(code.ir).allocate(in.getFirst())));

  static final Routine FREE =
      new Routine(
          "free",
          List.of(Type.I64),
          List.of(),
          (code, in) -> {
            code.ir.when(code.ir.ne(in.getFirst(), 0), () -> new Heap(code.ir).free(in.getFirst()));
            return List.of();
          });

  private static final int CURSOR = 8;
  private static final int MAP = 16;
  private static final int GRANULE_SHIFT = 4;
  private static final int GRANULE = 1 << GRANULE_SHIFT;
  private static final Ordering HANDOVER =
      new Ordering(Ordering.Semantics.ACQUIRE_RELEASE, Ordering.Scope.DEVICE);

  private final Builder ir;
  private final Address cursor;
  private final Value bytes;
  private final Value firstGranule;
  private final Value granules;

  private Heap(Builder ir) {
    Value start = Environment.HEAP.value();
    this.ir = ir;
    this.cursor = Address.global(ir.add(start, CURSOR));
    this.bytes = ir.load(Type.I64, Address.global(start));
    Value mapBytes = ir.and(ir.add(ir.lshr(bytes, GRANULE_SHIFT + 3), GRANULE), -GRANULE);
    Value overhead = ir.min(ir.add(mapBytes, MAP), bytes, false);
    this.firstGranule = ir.add(start, overhead);
    this.granules = ir.lshr(ir.sub(bytes, overhead), GRANULE_SHIFT);
  }

  private Value allocate(Value size) {
    Value count = ir.lshr(ir.add(ir.min(size, bytes, false), 2 * GRANULE - 1), GRANULE_SHIFT);
    Value hint = ir.min(ir.atomic(Op.ATOMIC_ADD, Ordering.RELAXED, cursor, count), granules, false);
    Variable start = ir.variable(hint);
    Variable wrapped = ir.variable(Value.FALSE);
    Variable block = ir.variable(Value.i64(0));
    ir.doWhile(() -> {
      Value first = ir.get(start);
      Value end = ir.add(first, count);
      return ir.choose(
          Type.BOOL,
          ir.ult(granules, end),
          () -> {
            Value again = ir.not(ir.get(wrapped));
            ir.set(wrapped, Value.TRUE);
            ir.set(start, Value.i64(0));
            return again;
          },
          () -> {
            ir.set(start, skipObstacle(first, end));
            ir.when(
                ir.eq(ir.get(start), first),
                () -> {
                  ir.when(claim(first, end), () -> ir.set(block, open(first, count, hint)));
                  ir.set(start, ir.add(first, 1));
                });
            return ir.eq(ir.get(block), 0);
          });
    });
    return ir.get(block);
  }

  /** Gives the address of a claimed run's contents. */
  private Value open(Value first, Value count, Value hint) {
    ir.when(
        ir.ne(first, hint),
        () ->
            ir.access(Op.ATOMIC_STORE, Type.VOID, Ordering.RELAXED, cursor, ir.add(first, count)));
    Value header = ir.add(firstGranule, ir.shl(first, GRANULE_SHIFT));
    ir.store(Address.global(header), count);
    return ir.add(header, GRANULE);
  }

  private void free(Value block) {
    Value header = ir.add(block, -GRANULE);
    Value first = ir.lshr(ir.sub(header, firstGranule), GRANULE_SHIFT);
    release(first, ir.add(first, ir.load(Type.I64, Address.global(header))));
    ir.atomic(Op.ATOMIC_UMIN, Ordering.RELAXED, cursor, first);
  }

  /** Gives {@code first} if the run looks free, and otherwise a start beyond some used granule. */
  private Value skipObstacle(Value first, Value end) {
    Variable start = ir.variable(first);
    walk(
        first,
        end,
        (position, mask) -> {
          Value used = ir.access(Op.ATOMIC_LOAD, Type.I64, Ordering.RELAXED, mapWord(position));
          Value obstacles = ir.and(used, mask);
          Value clear = ir.eq(obstacles, 0);
          Value past = ir.sub(Long.SIZE, ir.apply(Op.LEADING_ZEROS, obstacles));
          Value alsoUsed = ir.trailingZeros(ir.not(Bits.shiftRight(ir, used, past, false)));
          Value beyond = ir.add(ir.and(position, -Long.SIZE), ir.add(past, alsoUsed));
          ir.set(start, ir.select(clear, first, beyond));
          return clear;
        });
    return ir.get(start);
  }

  private Value claim(Value first, Value end) {
    Value reached =
        walk(
            first,
            end,
            (position, mask) -> {
              Value lost = ir.and(ir.atomic(Op.ATOMIC_OR, HANDOVER, mapWord(position), mask), mask);
              ir.when(ir.ne(lost, 0), () -> clear(position, ir.xor(mask, lost)));
              return ir.eq(lost, 0);
            });
    Value whole = ir.eq(reached, end);
    ir.when(ir.not(whole), () -> release(first, reached));
    return whole;
  }

  private void release(Value first, Value end) {
    walk(
        first,
        end,
        (position, mask) -> {
          clear(position, mask);
          return Value.TRUE;
        });
  }

  private void clear(Value position, Value mask) {
    ir.atomic(Op.ATOMIC_AND, HANDOVER, mapWord(position), ir.not(mask));
  }

  /**
   * Visits a run one word of the map at a time, with the run's first granule and its bits in that
   * word. Gives the granule at which {@code visit} gave false, or the end.
   */
  private Value walk(Value first, Value end, BinaryOperator<Value> visit) {
    Variable reached = ir.variable(first);
    Variable goesOn = ir.variable(Value.TRUE);
    ir.whileLoop(
        () -> ir.and(ir.get(goesOn), ir.ult(ir.get(reached), end)),
        () -> {
          Value position = ir.get(reached);
          Value mask =
              ir.shl(
                  Bits.lowMask(ir, Type.I64, ir.sub(end, position)),
                  ir.and(position, Long.SIZE - 1));
          Value next = ir.min(ir.add(ir.or(position, Long.SIZE - 1), 1), end, false);
          ir.set(goesOn, visit.apply(position, mask));
          ir.set(reached, ir.select(ir.get(goesOn), next, position));
        });
    return ir.get(reached);
  }

  private Address mapWord(Value position) {
    Value offset = ir.add(ir.shl(ir.lshr(position, 6), 3), MAP);
    return Address.global(ir.add(Environment.HEAP.value(), offset));
  }
}
