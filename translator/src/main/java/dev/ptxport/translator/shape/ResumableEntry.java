package dev.ptxport.translator.shape;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.BuiltIn;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.shape.Scratch.State;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Builds a resumable kernel's entry point. Each work-item takes blocks from a queue, in order, so a
 * block may wait for any earlier one. It then steps the block's threads as the scheduler says.
 */
final class ResumableEntry {
  private final Coroutine kernel;
  private final Binder binder;
  private final Scratch scratch;
  private final Builder ir;
  private final List<Value> parameters;
  private final long localStride;
  private final long bytesPerThread;
  private final Value threads;
  private final Value warps;
  private final Value worker;
  private final Value locals;
  private final Map<Environment, Value> ofBlock = new EnumMap<>(Environment.class);

  ResumableEntry(
      Function entry,
      Coroutine kernel,
      EntryEnvironment environment,
      EntryEnvironment.Memory memory,
      Binder binder,
      Scratch scratch) {
    this.kernel = kernel;
    this.binder = binder;
    this.scratch = scratch;
    ir = new Builder(entry);
    parameters = List.copyOf(entry.parameters());
    localStride = Scratch.localStride(memory.localBytes(), memory.localAlignment());
    bytesPerThread = scratch.bytesPerThread(localStride, memory.localAlignment());
    threads = product(Environment.BLOCK_SIZE, Type.I32);
    warps = ir.lshr(ir.add(threads, Scratch.WARP_SIZE - 1), 5);
    Value lanes = ir.mul(warps, Scratch.WARP_SIZE);
    Value workerOffset =
        ir.mul(
            ir.wide(ir.mul(EntryEnvironment.builtIn(ir, BuiltIn.GROUP_ID, 0), lanes)),
            bytesPerThread);
    worker = ir.add(environment.argument(Kernel.HiddenArgument.SCRATCH), workerOffset);
    locals =
        ir.and(
            ir.add(scratch.record(ir, worker, lanes), memory.localAlignment() - 1),
            -memory.localAlignment());
  }

  long bytesPerThread() {
    return bytesPerThread;
  }

  void build(Function scheduler) {
    Variable block = new Variable(Type.I64);
    Value blocks = product(Environment.GRID_SIZE, Type.I64);
    prepareWorker();
    ir.whileLoop(
        () -> {
          ir.set(
              block,
              ir.atomic(
                  Op.ATOMIC_ADD,
                  Ordering.RELAXED,
                  ir.control(ControlBlock.NEXT_BLOCK),
                  Value.i64(1)));
          return ir.and(ir.ult(ir.get(block), blocks), Scheduler.isRunning(ir));
        },
        () -> {
          for (int axis = 0; axis < 3; axis++) {
            ofBlock.put(
                Environment.BLOCK.get(axis),
                coordinate(ir.get(block), axis, Environment.GRID_SIZE));
          }
          prepareBlock();
          runBlock(scheduler);
        });
    ir.ret(List.of());
    Pipeline.tidy(ir.function());
  }

  private void prepareWorker() {
    ir.repeat(
        threads,
        thread -> {
          for (int axis = 0; axis < 3; axis++) {
            ir.store(
                threadIndex(scratch.record(ir, worker, thread), axis),
                coordinate(thread, axis, Environment.BLOCK_SIZE));
          }
        });
  }

  private void prepareBlock() {
    Value used = ir.add(ir.mul(warps, Scratch.LANE_SETS_BYTES), Scratch.LANE_SETS);
    ir.repeat(
        ir.lshr(used, 3),
        word -> ir.store(ir.offset(Address.global(worker), ir.shl(word, 3)), Value.i64(0)));
    ir.store(Scratch.field(ir, worker, Scratch.WARP_COUNT), warps);
    ir.store(Scratch.field(ir, worker, Scratch.LIVE_WARPS), lowBits(warps));
    ir.repeat(
        warps,
        warp -> {
          Value present =
              lowBits(
                  ir.min(
                      ir.sub(threads, ir.mul(warp, Scratch.WARP_SIZE)),
                      Value.i32(Scratch.WARP_SIZE),
                      false));
          ir.store(Scratch.lanes(ir, worker, warp, Value.i32(State.READY.code)), present);
          ir.store(Scratch.lanes(ir, worker, warp, Value.i32(State.DONE.code)), ir.not(present));
        });
    ir.repeat(
        threads,
        thread -> {
          ir.store(
              Scratch.field(ir, scratch.record(ir, worker, thread), Scratch.FRAME), Value.i32(0));
          ir.store(
              Scratch.field(ir, scratch.record(ir, worker, thread), Scratch.TURNS_HELD),
              Value.i32(0));
          ir.store(Scratch.field(ir, localsOf(thread), Coroutine.RESUME_POINT), Value.i64(0));
        });
  }

  private void runBlock(Function scheduler) {
    var ready = new Variable(Type.I32);
    ir.whileLoop(
        () -> {
          ir.set(ready, ir.call(scheduler, List.of(worker)).getFirst());
          return ir.ne(ir.get(ready), 0);
        },
        () -> {
          Value warp = ir.load(Type.I32, Scratch.field(ir, worker, Scratch.CURRENT_WARP));
          ir.forEachBit(
              ir.get(ready),
              lane -> {
                Address set = Scratch.lanes(ir, worker, warp, runThread(warp, lane));
                ir.store(set, ir.or(ir.load(Type.I32, set), ir.shl(Value.i32(1), lane)));
              });
        });
  }

  /**
   * Steps whichever function the thread is in, through calls and returns, and gives its new state.
   */
  private Value runThread(Value warp, Value lane) {
    Value first = ir.mul(warp, Scratch.WARP_SIZE);
    Value thread = ir.add(first, lane);
    List<Coroutine> all = kernel.withCallees();
    if (all.size() == 1) {
      return step(kernel, first, thread, Value.i64(0));
    }
    var state = new Variable(Type.I32);
    ir.doWhile(() -> {
      Value frame =
          ir.wide(
              ir.load(
                  Type.I32, Scratch.field(ir, scratch.record(ir, worker, thread), Scratch.FRAME)));
      Value running =
          ir.load(Type.I32, Scratch.field(ir, ir.add(localsOf(thread), frame), Coroutine.FUNCTION));
      Block stepped = ir.function().newBlock();
      for (Coroutine coroutine : all) {
        Block found = ir.function().newBlock();
        Block next = ir.function().newBlock();
        ir.branch(
            coroutine == all.getLast() ? Value.TRUE : ir.eq(running, coroutine.number()),
            found,
            next);
        ir.continueIn(found);
        ir.set(state, step(coroutine, first, thread, frame));
        ir.jump(stepped);
        ir.continueIn(next);
      }
      ir.jump(stepped);
      ir.continueIn(stepped);
      return ir.eq(ir.get(state), State.READY.code);
    });
    return ir.get(state);
  }

  private Value step(Coroutine coroutine, Value firstOfWarp, Value thread, Value frame) {
    List<Value> arguments = new ArrayList<>(coroutine == kernel ? parameters : List.of());
    for (Environment need : binder.needsOf(coroutine.step())) {
      arguments.add(
          switch (need) {
            case FRAME -> frame;
            case LINEAR_THREAD -> thread;
            case LANE -> ir.and(thread, Scratch.WARP_SIZE - 1);
            case THREAD_X, THREAD_Y, THREAD_Z ->
                ir.load(
                    Type.I32,
                    threadIndex(
                        scratch.record(ir, worker, thread), Environment.THREAD.indexOf(need)));
            case THREAD_STATE -> scratch.record(ir, worker, thread);
            case WARP_INBOX -> ir.add(scratch.record(ir, worker, firstOfWarp), scratch.inbox());
            case LOCAL_WINDOW -> localsOf(thread);
            case LOCAL_BASE ->
                ir.apply(Op.OFFSET, Environment.GENERIC_BASE.value(), localsOf(thread));
            default -> ofBlock.getOrDefault(need, need.value());
          });
    }
    return ir.call(coroutine.step(), arguments).getFirst();
  }

  /** One coordinate of the point that is number {@code linear} in a box, counted with x fastest. */
  private Value coordinate(Value linear, int axis, List<Environment> box) {
    Value rest = linear;
    for (int lower = 0; lower < axis; lower++) {
      rest = ir.apply(Op.UDIV, rest, ir.resize(box.get(lower).value(), linear.type(), false));
    }
    return ir.resize(
        axis == 2
            ? rest
            : ir.apply(Op.UREM, rest, ir.resize(box.get(axis).value(), linear.type(), false)),
        Type.I32,
        false);
  }

  private Address threadIndex(Value record, int axis) {
    return Scratch.field(ir, record, Scratch.THREAD_INDEX + (long) Integer.BYTES * axis);
  }

  private Value localsOf(Value thread) {
    return ir.add(locals, ir.mul(ir.wide(thread), localStride));
  }

  /** {@code count} is from 1 to 32. */
  private Value lowBits(Value count) {
    return ir.lshr(Value.i32(-1), ir.sub(Integer.SIZE, count));
  }

  private Value product(List<Environment> sizes, Type type) {
    return sizes.stream()
        .map(size -> ir.resize(size.value(), type, false))
        .reduce(ir::mul)
        .orElseThrow();
  }
}
