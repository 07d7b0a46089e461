package dev.ptxport.translator.shape;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.shape.Scratch.State;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Builds the function, shared by a module's resumable kernels, that says which lanes run next.
 *
 * <p>Warps take turns. A warp keeps its turn while any of its lanes is ready, or can be made ready
 * by completing a gather or, failing that, by letting the lanes furthest behind converge. Then it
 * is counted at its barrier if all its lanes are there, and the lanes that yielded become ready
 * again.
 */
final class Scheduler {
  /**
   * The turns that converging lanes wait for ones in a loop that yields, which may be waiting for
   * them.
   */
  private static final int PATIENCE = 1024;

  private final Scratch scratch;
  private final Function function =
      new Function("ptxport.schedule", new Signature(List.of(Type.I64), List.of(Type.I32)));
  private final Builder ir = new Builder(function);
  private final Value worker = function.parameters().getFirst();
  private final Variable warp = new Variable(Type.I32);

  private Scheduler(Scratch scratch) {
    this.scratch = scratch;
  }

  /**
   * The function takes a work-item's scratch, and gives the lanes of its current warp; none at the
   * end.
   */
  static Function build(Scratch scratch) {
    var scheduler = new Scheduler(scratch);
    scheduler.buildBody();
    scheduler.function.mark(Function.Trait.NEVER_INLINE);
    Pipeline.tidy(scheduler.function);
    return scheduler.function;
  }

  private void buildBody() {
    Value warps = read(global(Scratch.WARP_COUNT));
    ir.set(warp, read(global(Scratch.CURRENT_WARP)));
    Variable idleTurns = ir.variable(Value.i32(0));
    ir.doWhile(() -> {
      runIfAny(take(State.READY));
      runIfAny(completeGathers());
      runIfAny(converge());
      endTurn();
      ir.update(warp, old -> ir.select(ir.eq(ir.add(old, 1), warps), Value.i32(0), ir.add(old, 1)));
      ir.store(global(Scratch.CURRENT_WARP), ir.get(warp));
      ir.update(idleTurns, old -> ir.add(old, 1));
      return ir.and(ir.compare(Op.ULE, ir.get(idleTurns), warps), isRunning(ir));
    });
    ir.when(
        ir.ne(read(global(Scratch.LIVE_WARPS)), 0), () -> ir.report(ControlBlock.Trap.DEADLOCK));
    ir.ret(List.of(Value.i32(0)));
  }

  /** Whether no thread of the launch has trapped. */
  static Value isRunning(Builder ir) {
    return ir.eq(
        ir.access(Op.ATOMIC_LOAD, Type.I32, Ordering.RELAXED, ir.control(ControlBlock.STATUS)), 0);
  }

  private void runIfAny(Value lanes) {
    Block some = function.newBlock();
    Block none = function.newBlock();
    ir.branch(ir.ne(lanes, 0), some, none);
    ir.continueIn(some);
    ir.ret(List.of(lanes));
    ir.continueIn(none);
  }

  /** Lanes with one key belong together, and go on once no live lane of their mask is missing. */
  private Value completeGathers() {
    Variable unexamined = ir.variable(read(lanes(State.GATHERING)));
    Variable released = ir.variable(Value.i32(0));
    ir.whileLoop(
        () -> ir.ne(ir.get(unexamined), 0),
        () -> {
          Value key = keyOf(ir.trailingZeros(ir.get(unexamined)));
          Value group = withKey(ir.get(unexamined), key);
          ir.update(unexamined, old -> ir.xor(old, group));
          Value missing = ir.and(ir.lowHalf(key), ir.not(ir.or(group, read(lanes(State.DONE)))));
          ir.when(
              ir.eq(missing, 0),
              () -> {
                deliver(group, ir.highHalf(key));
                ir.update(released, old -> ir.or(old, group));
              });
        });
    change(lanes(State.GATHERING), old -> ir.xor(old, ir.get(released)));
    return ir.get(released);
  }

  private void deliver(Value group, Value words) {
    Variable ballot = ir.variable(Value.i32(0));
    ir.when(
        ir.ne(words, 0),
        () ->
            ir.forEachBit(
                group,
                lane -> {
                  Value vote = ir.and(post(lane, Value.i32(0)), 1);
                  ir.update(ballot, old -> ir.or(old, ir.shl(vote, lane)));
                }));
    ir.when(
        ir.ult(Value.i32(1), words),
        () ->
            ir.forEachBit(
                group, lane -> ir.repeat(ir.add(words, -1), word -> post(lane, ir.add(word, 1)))));
    Value resultAndBallot = ir.pack(group, ir.get(ballot));
    ir.forEachBit(group, lane -> ir.store(field(lane, Scratch.RESULT), resultAndBallot));
  }

  /** Copies one word that a lane has offered to its inbox, and gives it. */
  private Value post(Value lane, Value word) {
    Value offset = ir.mul(ir.wide(word), Integer.BYTES);
    Value offered = read(ir.offset(field(lane, Scratch.OUTBOX), offset));
    ir.store(ir.offset(field(lane, scratch.inbox()), offset), offered);
    return offered;
  }

  private Value converge() {
    Value arrived = read(lanes(State.CONVERGING));
    Address turnsHeld = field(Value.i32(0), Scratch.TURNS_HELD);
    Value turns = read(turnsHeld);
    Value hold =
        ir.and(
            ir.and(ir.ne(arrived, 0), ir.ne(read(lanes(State.YIELDED)), 0)),
            ir.ult(turns, PATIENCE));
    ir.store(turnsHeld, ir.select(hold, ir.add(turns, 1), Value.i32(0)));
    Value waiting = ir.select(hold, Value.i32(0), arrived);
    Variable lowest = ir.variable(Value.i64(-1));
    ir.forEachBit(waiting, lane -> ir.update(lowest, old -> ir.min(old, keyOf(lane), false)));
    Value group = withKey(waiting, ir.get(lowest));
    ir.forEachBit(group, lane -> ir.store(field(lane, Scratch.RESULT), group));
    ir.store(lanes(State.CONVERGING), ir.xor(arrived, group));
    return group;
  }

  private void endTurn() {
    Value live = ir.not(read(lanes(State.DONE)));
    Value arriving =
        ir.or(read(lanes(State.ARRIVING_TO_WAIT)), read(lanes(State.ARRIVING_TO_CONTINUE)));
    ir.store(lanes(State.READY), take(State.YIELDED));
    ir.ifElse(
        ir.eq(live, 0),
        () -> change(global(Scratch.LIVE_WARPS), old -> ir.and(old, ir.not(warpBit()))),
        () -> ir.when(ir.eq(arriving, live), () -> arrive(live)));
    ir.forEachBit(read(global(Scratch.OPEN_BARRIERS)), this::openIfComplete);
  }

  /** A warp counts as 32 threads, however many of its lanes are left. */
  private void arrive(Value live) {
    Value first = ir.trailingZeros(live);
    Value number = ir.lowHalf(keyOf(first));
    Variable votes = ir.variable(read(barrier(number, Scratch.VOTES)));
    ir.forEachBit(
        live, lane -> ir.update(votes, old -> ir.add(old, read(field(lane, Scratch.VOTE)))));
    ir.store(barrier(number, Scratch.VOTES), ir.get(votes));
    ir.store(barrier(number, Scratch.EXPECTED), read(field(first, Scratch.THREADS_EXPECTED)));
    change(barrier(number, Scratch.ARRIVED), old -> ir.add(old, Scratch.WARP_SIZE));
    change(global(Scratch.OPEN_BARRIERS), old -> ir.or(old, ir.shl(Value.i32(1), number)));
    Value parked = take(State.ARRIVING_TO_WAIT);
    ir.store(lanes(State.PARKED), parked);
    ir.store(lanes(State.READY), take(State.ARRIVING_TO_CONTINUE));
    change(
        barrier(number, Scratch.PARKED_WARPS),
        old -> ir.or(old, ir.select(ir.ne(parked, 0), warpBit(), Value.i32(0))));
  }

  /** A barrier that waits only for warps that have exited opens too. */
  private void openIfComplete(Value number) {
    Value parked = read(barrier(number, Scratch.PARKED_WARPS));
    Value counted =
        ir.ult(
            ir.add(read(barrier(number, Scratch.EXPECTED)), -1),
            read(barrier(number, Scratch.ARRIVED)));
    ir.when(
        ir.or(counted, ir.eq(parked, read(global(Scratch.LIVE_WARPS)))),
        () -> {
          Value votes = read(barrier(number, Scratch.VOTES));
          Value current = ir.get(warp);
          ir.forEachBit(
              parked,
              other -> {
                ir.set(warp, other);
                Value released = take(State.PARKED);
                change(lanes(State.READY), old -> ir.or(old, released));
                ir.forEachBit(released, lane -> ir.store(field(lane, Scratch.RESULT), votes));
              });
          ir.set(warp, current);
          ir.store(barrier(number, Scratch.ARRIVED), Value.i64(0));
          ir.store(barrier(number, Scratch.VOTES), Value.i64(0));
          change(global(Scratch.OPEN_BARRIERS), old -> ir.xor(old, ir.shl(Value.i32(1), number)));
        });
  }

  private Value withKey(Value lanes, Value key) {
    Variable group = ir.variable(Value.i32(0));
    ir.forEachBit(
        lanes,
        lane ->
            ir.update(
                group,
                old -> ir.or(old, ir.shl(ir.oneIf(ir.eq(keyOf(lane), key), Type.I32), lane))));
    return ir.get(group);
  }

  private Value take(State state) {
    Value set = read(lanes(state));
    ir.store(lanes(state), Value.i32(0));
    return set;
  }

  private void change(Address address, UnaryOperator<Value> change) {
    ir.store(address, change.apply(read(address)));
  }

  private Value read(Address address) {
    return ir.load(Type.I32, address);
  }

  private Value keyOf(Value lane) {
    return ir.load(Type.I64, field(lane, Scratch.KEY));
  }

  private Value warpBit() {
    return ir.shl(Value.i32(1), ir.get(warp));
  }

  private Address global(int offset) {
    return Scratch.field(ir, worker, offset);
  }

  private Address barrier(Value number, int offset) {
    return ir.offset(global(Scratch.BARRIERS + offset), ir.mul(number, Scratch.BARRIER_BYTES));
  }

  private Address lanes(State state) {
    return Scratch.lanes(ir, worker, ir.get(warp), Value.i32(state.code));
  }

  private Address field(Value lane, int offset) {
    return Scratch.field(
        ir,
        scratch.record(ir, worker, ir.add(ir.mul(ir.get(warp), Scratch.WARP_SIZE), lane)),
        offset);
  }
}
