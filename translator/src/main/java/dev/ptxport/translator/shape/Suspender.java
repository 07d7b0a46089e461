package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.ValueMap;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.shape.Scratch.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a coroutine's step at each stop, and adds the entry that jumps to where it left off.
 *
 * <p>Unrolled code has thousands of stops of a few kinds. All of one kind share the block that
 * leaves the step, so each costs little more than a jump. A call hands that block the homes of its
 * arguments, and its results go straight to theirs, so neither is copied on the way.
 */
final class Suspender {
  private static final Value FRAME = Environment.FRAME.value();

  /** With no more stops than this, each has an exit of its own, which is a little faster. */
  private static final int MOST_UNSHARED = 16;

  private record Kind(Op op, long immediate, @Nullable Object attachment, int operands) {}

  /** A block that leaves the step, and the variables that tell it where it is reached from. */
  private record Exit(Block block, Variable point, List<Variable> inputs) {}

  private final Coroutine coroutine;
  private final Function step;
  private final Spilling spilling;
  private final Map<Function, Coroutine> others;
  private final CallGraph graph;
  private final Scratch scratch;
  private final ValueMap<Integer> points = new ValueMap<>();
  private final List<Block> resumptions = new ArrayList<>();
  private final Map<Kind, Exit> exits = new HashMap<>();

  /** For each point that is a call, where its results lie in the frame. */
  private long[] results = {};

  Suspender(
      Coroutine coroutine,
      Spilling spilling,
      Map<Function, Coroutine> others,
      CallGraph graph,
      Scratch scratch) {
    this.coroutine = coroutine;
    this.step = coroutine.step();
    this.spilling = spilling;
    this.others = others;
    this.graph = graph;
    this.scratch = scratch;
  }

  void rewrite() {
    var loops = new Loops(step);
    convergeAtLatches(loops);
    resumptions.add(step.entry());
    for (Block block : loops.inNestedOrder()) {
      for (Value instruction : block.instructions()) {
        if (instruction.op().synchronizes() || callsCoroutine(instruction)) {
          points.add(instruction, resumptions.size());
          resumptions.add(step.entry());
        }
      }
    }
    results = new long[resumptions.size()];
    Rewriter.rewrite(step, this::concernsScheduler, this::replace);
    var ir = new Builder(step, step.newEntry());
    ir.dispatch(Spilling.load(ir, Type.I32, FRAME, Coroutine.RESUME_POINT), resumptions);
  }

  /**
   * The lowest point goes first, so a lane must not start a loop's next round before the others end
   * this one.
   */
  private void convergeAtLatches(Loops loops) {
    if (!step.summary().has(Op.CONVERGE)) {
      return;
    }
    ToIntFunction<Block> converging = loops.countInBodies(value -> value.op() == Op.CONVERGE);
    Set<Block> latches = new LinkedHashSet<>();
    for (Block header : step.blocks()) {
      if (loops.isHeader(header) && converging.applyAsInt(header) > 0) {
        header.predecessors().stream()
            .filter(from -> loops.contains(header, from))
            .forEach(latches::add);
      }
    }
    latches.forEach(latch ->
        latch.insert(latch.instructions().size() - 1, new Value(Op.CONVERGE, Type.I32, 0, null)));
  }

  private boolean callsCoroutine(Value value) {
    return value.op() == Op.CALL && others.containsKey(value.callee());
  }

  private boolean concernsScheduler(Value value) {
    return switch (value.op()) {
      case FETCH, BALLOT, RETURN -> true;
      case RESULT -> points.containsKey(value.operand(0));
      default -> points.containsKey(value);
    };
  }

  private void replace(Builder ir, Value value) {
    switch (value.op()) {
      case RETURN ->
          ir.ret(List.of(Value.i32((coroutine.number() == 0 ? State.DONE : State.READY).code)));
      case RESULT -> {
        Value call = value.operand(0);
        long offset = results[pointOf(call)] + value.immediate() * calleeOf(call).resultBytes();
        value.replaceWith(spilling.adopt(ir, value.type(), offset));
      }
      case BALLOT -> value.replaceWith(ir.load(Type.I32, Scratch.own(ir, Scratch.BALLOT)));
      case FETCH -> {
        Value theirs =
            ir.add(
                Environment.WARP_INBOX.value(),
                ir.wide(ir.mul(value.operand(1), scratch.recordBytes())));
        value.replaceWith(
            ir.load(Type.I32, Scratch.field(ir, theirs, Integer.BYTES * value.immediate())));
      }
      default -> suspend(ir, value);
    }
  }

  private void suspend(Builder ir, Value stop) {
    int point = pointOf(stop);
    List<Value> inputs = stop.op() == Op.CALL ? homesFor(ir, stop) : stop.operands();
    Exit exit =
        resumptions.size() - 1 <= MOST_UNSHARED
            ? buildExit(stop, inputs)
            : exits.computeIfAbsent(
                new Kind(stop.op(), stop.immediate(), stop.attachment(), inputs.size()),
                _ -> buildExit(stop, inputs));
    ir.set(exit.point(), Value.i32(point));
    for (int i = 0; i < inputs.size(); i++) {
      ir.set(exit.inputs().get(i), inputs.get(i));
    }
    ir.jump(exit.block());
    ir.continueIn(step.newBlock());
    resumptions.set(point, ir.block());
    if (stop.type() != Type.VOID) {
      stop.replaceWith(ir.load(Type.I32, Scratch.own(ir, Scratch.RESULT)));
    }
  }

  /** The offsets in the frame of a call's arguments, and then that of its results. */
  private List<Value> homesFor(Builder ir, Value call) {
    List<Value> homes = new ArrayList<>(call.operandCount() + 1);
    for (int i = 0; i < call.operandCount(); i++) {
      homes.add(Value.i32(spilling.homeOf(ir, call.operand(i))));
    }
    results[pointOf(call)] =
        spilling.reserve(call.callee().results().size(), calleeOf(call).resultBytes());
    homes.add(Value.i32(results[pointOf(call)]));
    return homes;
  }

  /**
   * Builds the exit for all stops like {@code stop}, whose inputs have the types of {@code sample}.
   */
  private Exit buildExit(Value stop, List<Value> sample) {
    var ir = new Builder(step);
    var exit =
        new Exit(
            ir.block(),
            new Variable(Type.I32),
            sample.stream().map(input -> new Variable(input.type())).toList());
    Value point = ir.get(exit.point());
    List<Value> in = exit.inputs().stream().map(ir::get).toList();
    State state =
        switch (stop.op()) {
          case CALL -> call(ir, calleeOf(stop), in.stream().map(ir::wide).toList());
          case GATHER -> gather(ir, in.getFirst(), in.subList(1, in.size()));
          case CONVERGE -> converge(ir, point);
          case BARRIER ->
              arrive(
                  ir, Builder.Arrival.WAIT, Value.i32(stop.immediate()), Value.i32(0), Value.FALSE);
          case NAMED_BARRIER ->
              arrive(ir, stop.attachment(Builder.Arrival.class), in.get(0), in.get(1), in.get(2));
          default -> State.YIELDED;
        };
    Spilling.store(ir, FRAME, Coroutine.RESUME_POINT, point);
    ir.ret(List.of(Value.i32(state.code)));
    return exit;
  }

  private State call(Builder ir, Coroutine callee, List<Value> homes) {
    coroutine.enter(ir, callee, homes.subList(0, homes.size() - 1), homes.getLast(), graph);
    return State.READY;
  }

  private static State gather(Builder ir, Value mask, List<Value> offered) {
    // Only gathers of one size can belong together.
    ir.store(Scratch.own(ir, Scratch.KEY), ir.pack(mask, Value.i32(offered.size())));
    for (int i = 0; i < offered.size(); i++) {
      ir.store(Scratch.own(ir, Scratch.OUTBOX + Integer.BYTES * i), offered.get(i));
    }
    return State.GATHERING;
  }

  /** The key orders places as a warp would run them: deeper calls first, then earlier code. */
  private State converge(Builder ir, Value point) {
    Value place = ir.add(ir.wide(point), (long) coroutine.number() << 20);
    ir.store(Scratch.own(ir, Scratch.KEY), ir.add(ir.shl(ir.not(FRAME), 38), place));
    return State.CONVERGING;
  }

  private static State arrive(
      Builder ir, Builder.Arrival arrival, Value barrier, Value threads, Value vote) {
    ir.store(Scratch.own(ir, Scratch.KEY), ir.wide(barrier));
    ir.store(
        Scratch.own(ir, Scratch.THREADS_EXPECTED),
        ir.pack(threads, ir.select(vote, Value.i32(1), Value.i32(1 << 16))));
    return arrival == Builder.Arrival.WAIT ? State.ARRIVING_TO_WAIT : State.ARRIVING_TO_CONTINUE;
  }

  private int pointOf(Value stop) {
    return requireNonNull(points.get(stop));
  }

  private Coroutine calleeOf(Value call) {
    return requireNonNull(others.get(call.callee()));
  }
}
