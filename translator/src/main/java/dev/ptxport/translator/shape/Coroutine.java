package dev.ptxport.translator.shape;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Copier;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.shape.Scratch.State;
import java.util.ArrayDeque;
import java.util.Deque;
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
  // A frame's header. The arguments follow it in 8 bytes each, then saved values, then slots.
  static final int RESUME_POINT = 0;
  static final int FUNCTION = 4;
  private static final int CALLER_FRAME = 8;
  private static final int RESULTS = 12;
  private static final int HEADER_BYTES = 16;

  private static final Value FRAME = Environment.FRAME.value();

  private final Function original;
  private final Function step;
  private final int number;
  private final int resultBytes;
  private final Symbol frameSize;
  private final Symbol depth;
  private final Set<Coroutine> callees = new LinkedHashSet<>();
  private long slotsFrom;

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
    resultBytes = original.results().stream().mapToInt(Spilling::bytesOf).max().orElse(1);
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
    var spilling =
        new Spilling(number == 0 ? Long.BYTES : argumentAt(original.parameters().size()));
    new Suspender(this, spilling, others, graph, scratch).rewrite();
    step.setResults(List.of(Type.I32));
    step.mark(Function.Trait.STEP);
    spilling.rewrite(step);
    slotsFrom = spilling.end();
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
            .map(parameter ->
                Spilling.load(ir, parameter.type(), FRAME, argumentAt(parameter.immediate())))
            .toList();
    Copier.copyBody(
        original,
        arguments,
        ir,
        results -> {
          Value destination = ir.wide(Spilling.load(ir, Type.I32, FRAME, RESULTS));
          for (int i = 0; i < results.size(); i++) {
            Spilling.store(ir, destination, (long) i * resultBytes, results.get(i));
          }
          ir.store(
              Scratch.own(ir, Scratch.FRAME), Spilling.load(ir, Type.I32, FRAME, CALLER_FRAME));
          ir.ret(List.of());
        });
    Pipeline.tidy(step);
  }

  /** The distance between the results that this leaves in its caller's frame. */
  int resultBytes() {
    return resultBytes;
  }

  /**
   * Makes the thread go on in {@code callee}, on a frame above this one's. The arguments, and the
   * room for the results, are given as offsets in this frame.
   */
  void enter(Builder ir, Coroutine callee, List<Value> arguments, Value results, CallGraph graph) {
    callees.add(callee);
    Value next = ir.add(FRAME, frameSize.value());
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
    for (int i = 0; i < arguments.size(); i++) {
      Type type = callee.original.parameters().get(i).type();
      Spilling.store(
          ir, next, argumentAt(i), Spilling.load(ir, type, ir.add(FRAME, arguments.get(i)), 0));
    }
    Spilling.store(ir, next, RESUME_POINT, ir.pack(Value.i32(0), Value.i32(callee.number)));
    Spilling.store(ir, next, CALLER_FRAME, ir.lowHalf(FRAME));
    Spilling.store(ir, next, RESULTS, ir.lowHalf(ir.add(FRAME, results)));
    ir.store(Scratch.own(ir, Scratch.FRAME), ir.lowHalf(next));
  }

  private static long argumentAt(long position) {
    return HEADER_BYTES + position * Long.BYTES;
  }
}
