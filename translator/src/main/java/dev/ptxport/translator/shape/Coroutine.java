package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Copier;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.shape.Scratch.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A function that can stop at a synchronisation and go on later. Its step runs from the point that
 * its frame names to the next stop, and returns the thread's new state. A call of another coroutine
 * is a stop too: it pushes a frame and returns {@code READY}, so recursion needs no help from the
 * driver.
 */
final class Coroutine {
  // A frame's header. Arguments, and then results, follow it in 8 bytes each.
  static final int RESUME_POINT = 0;
  static final int FUNCTION = 4;
  private static final int CALLER_FRAME = 8;
  private static final int HEADER_BYTES = 16;

  private final Function original;
  private final Function step;
  private final int number;
  private final int slotsFrom;
  private final Symbol frameSize;
  private final Symbol depth;
  private final Set<Coroutine> callees = new LinkedHashSet<>();

  /**
   * A kernel is number 0. It becomes its own step, and keeps its parameters, which never change.
   */
  Coroutine(Function original, int number) {
    this.original = original;
    this.number = number;
    step =
        number == 0
            ? original
            : new Function(original.name() + ".step", new Signature(List.of(), List.of()));
    slotsFrom =
        number == 0
            ? Long.BYTES
            : HEADER_BYTES
                + Long.BYTES * Math.max(original.parameters().size(), original.results().size());
    frameSize = new Symbol(original.name() + ".frame", null);
    depth = new Symbol(original.name() + ".depth", null);
  }

  Function step() {
    return step;
  }

  int number() {
    return number;
  }

  /** This one and all that it can call, each once. */
  List<Coroutine> withCallees() {
    Set<Coroutine> all = new LinkedHashSet<>(List.of(this));
    for (Deque<Coroutine> pending = new ArrayDeque<>(all); !pending.isEmpty(); ) {
      pending.removeFirst().callees.stream().filter(all::add).forEach(pending::add);
    }
    return List.copyOf(all);
  }

  /** Builds the step. {@code others} has every function that is a coroutine when it is called. */
  void build(Map<Function, Coroutine> others, CallGraph graph, Scratch scratch) {
    if (number != 0) {
      copyBody();
    }
    new Suspender(others, graph, scratch).rewrite();
    step.setResults(List.of(Type.I32));
    step.mark(Function.Trait.STEP);
    Spilling.run(step);
    Pipeline.tidy(step);
  }

  /** Lays out the frame, once the coroutines that it calls outside its own cycle have theirs. */
  void layOut(Frames frames, CallGraph graph) {
    Stream<Function> below =
        callees.stream()
            .filter(callee -> !graph.inOneCycle(original, callee.original))
            .map(Coroutine::step);
    Frames.Layout layout =
        frames.layOut(
            step, slotsFrom, Stream.concat(step.summary().callees().stream(), below).toList());
    frameSize.resolve(layout.size());
    depth.resolve(layout.depth());
  }

  /** The original keeps its signature, which its callers still show. */
  private void copyBody() {
    var ir = new Builder(step);
    List<Value> arguments =
        original.parameters().stream()
            .map(
                parameter ->
                    Spilling.load(ir, parameter.type(), passed(ir, frame(), parameter.immediate())))
            .toList();
    Copier.copyBody(
        original,
        arguments,
        ir,
        results -> {
          for (int i = 0; i < results.size(); i++) {
            Spilling.store(ir, passed(ir, frame(), i), results.get(i));
          }
          ir.store(own(ir, Scratch.FRAME), ir.load(Type.I32, header(ir, frame(), CALLER_FRAME)));
          ir.ret(List.of());
        });
    Pipeline.tidy(step);
  }

  private static Value frame() {
    return Environment.FRAME.value();
  }

  private static Address header(Builder ir, Value frame, int field) {
    return Address.local(ir.add(frame, field));
  }

  private static Address passed(Builder ir, Value frame, long position) {
    return Address.local(ir.add(frame, HEADER_BYTES + position * Long.BYTES));
  }

  private static Address own(Builder ir, int field) {
    return Scratch.field(ir, Environment.THREAD_STATE.value(), field);
  }

  /** Cuts the step at each stop, and adds the entry that jumps to where it left off. */
  private final class Suspender {
    private final Map<Function, Coroutine> others;
    private final CallGraph graph;
    private final Scratch scratch;
    private final Map<Value, Integer> points = new HashMap<>();
    private final List<Block> resumptions = new ArrayList<>();

    Suspender(Map<Function, Coroutine> others, CallGraph graph, Scratch scratch) {
      this.others = others;
      this.graph = graph;
      this.scratch = scratch;
    }

    void rewrite() {
      var loops = new Loops(step);
      convergeAtLatches(loops);

      for (Block block : loops.inNestedOrder()) {
        for (Value instruction : block.instructions()) {
          if (instruction.op().synchronizes() || callsCoroutine(instruction)) {
            points.put(instruction, points.size() + 1);
          }
        }
      }
      resumptions.addAll(Collections.nCopies(points.size() + 1, step.entry()));
      Rewriter.rewrite(step, this::concernsScheduler, this::replace);
      var ir = new Builder(step, step.newEntry());
      ir.dispatch(ir.load(Type.I32, header(ir, frame(), RESUME_POINT)), resumptions);
    }

    /**
     * The lowest point goes first, so a lane must not start a loop's next round before the others
     * end this one.
     */
    private void convergeAtLatches(Loops loops) {
      if (!step.summary().has(Op.CONVERGE)) {
        return;
      }
      Set<Block> latches = new LinkedHashSet<>();
      for (Block header : step.blocks()) {
        if (loops.isHeader(header)
            && loops.body(header).stream()
                .flatMap(block -> block.instructions().stream())
                .anyMatch(value -> value.op() == Op.CONVERGE)) {
          header.predecessors().stream()
              .filter(from -> loops.contains(header, from))
              .forEach(latches::add);
        }
      }
      latches.forEach(
          latch ->
              latch.insert(
                  latch.instructions().size() - 1, new Value(Op.CONVERGE, Type.I32, 0, null)));
    }

    private boolean callsCoroutine(Value value) {
      return value.op() == Op.CALL && others.containsKey(value.callee());
    }

    private boolean concernsScheduler(Value value) {
      return switch (value.op()) {
        case FETCH, BALLOT, RETURN -> true;
        case RESULT -> callsCoroutine(value.operand(0));
        default -> value.op().synchronizes() || callsCoroutine(value);
      };
    }

    private void replace(Builder ir, Value value) {
      switch (value.op()) {
        case RETURN -> ir.ret(List.of(Value.i32((number == 0 ? State.DONE : State.READY).code)));
        case RESULT ->
            value.replaceWith(
                Spilling.load(
                    ir,
                    value.type(),
                    passed(ir, ir.add(frame(), frameSize.value()), value.immediate())));
        case BALLOT -> value.replaceWith(ir.load(Type.I32, own(ir, Scratch.BALLOT)));
        case FETCH -> {
          Value theirs =
              ir.add(
                  Environment.WARP_INBOX.value(),
                  ir.wide(ir.mul(value.operand(1), scratch.recordBytes())));
          value.replaceWith(
              ir.load(Type.I32, Scratch.field(ir, theirs, Integer.BYTES * value.immediate())));
        }
        default -> suspend(ir, value, requireNonNull(points.get(value)));
      }
    }

    private void suspend(Builder ir, Value value, int point) {
      State state =
          switch (value.op()) {
            case CALL -> call(ir, value);
            case GATHER -> gather(ir, value);
            case CONVERGE -> converge(ir, point);
            case BARRIER ->
                arrive(
                    ir,
                    Builder.Arrival.WAIT,
                    Value.i32(value.immediate()),
                    Value.i32(0),
                    Value.FALSE);
            case NAMED_BARRIER ->
                arrive(
                    ir,
                    value.attachment(Builder.Arrival.class),
                    value.operand(0),
                    value.operand(1),
                    value.operand(2));
            default -> State.YIELDED;
          };
      ir.store(header(ir, frame(), RESUME_POINT), Value.i32(point));
      ir.ret(List.of(Value.i32(state.code)));
      ir.continueIn(step.newBlock());
      resumptions.set(point, ir.block());
      if (value.type() != Type.VOID) {
        value.replaceWith(ir.load(Type.I32, own(ir, Scratch.RESULT)));
      }
    }

    private State call(Builder ir, Value call) {
      Coroutine callee = requireNonNull(others.get(call.callee()));
      callees.add(callee);
      Value next = ir.add(frame(), frameSize.value());
      if (graph.inOneCycle(original, callee.original)) {
        Block overflow = step.newBlock();
        Block fits = step.newBlock();
        ir.branch(
            ir.ult(Environment.STACK_LIMIT.value(), ir.add(next, callee.depth.value())),
            overflow,
            fits);
        ir.continueIn(overflow);
        ir.report(ControlBlock.Trap.STACK_OVERFLOW);
        ir.ret(List.of(Value.i32(State.DONE.code)));
        ir.continueIn(fits);
      }
      for (int i = 0; i < call.operandCount(); i++) {
        Spilling.store(ir, passed(ir, next, i), call.operand(i));
      }
      ir.store(header(ir, next, RESUME_POINT), ir.pack(Value.i32(0), Value.i32(callee.number)));
      ir.store(header(ir, next, CALLER_FRAME), ir.lowHalf(frame()));
      ir.store(own(ir, Scratch.FRAME), ir.lowHalf(next));
      return State.READY;
    }

    private State gather(Builder ir, Value gather) {
      // Only gathers of one size can belong together.
      ir.store(
          own(ir, Scratch.KEY), ir.pack(gather.operand(0), Value.i32(gather.operandCount() - 1)));
      for (int i = 1; i < gather.operandCount(); i++) {
        ir.store(own(ir, Scratch.OUTBOX + Integer.BYTES * (i - 1)), gather.operand(i));
      }
      return State.GATHERING;
    }

    /** The key orders places as a warp would run them: deeper calls first, then earlier code. */
    private State converge(Builder ir, int point) {
      ir.store(
          own(ir, Scratch.KEY), ir.add(ir.shl(ir.not(frame()), 38), ((long) number << 20) + point));
      return State.CONVERGING;
    }

    private State arrive(
        Builder ir, Builder.Arrival arrival, Value barrier, Value threads, Value vote) {
      ir.store(own(ir, Scratch.KEY), ir.wide(barrier));
      ir.store(
          own(ir, Scratch.THREADS_EXPECTED),
          ir.pack(threads, ir.select(vote, Value.i32(1), Value.i32(1 << 16))));
      return arrival == Builder.Arrival.WAIT ? State.ARRIVING_TO_WAIT : State.ARRIVING_TO_CONTINUE;
    }
  }
}
