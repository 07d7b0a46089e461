package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.support.Cancellation;
import dev.ptxport.translator.support.Workers;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Marks where code counts on other threads of its block running beside it, which OpenCL does not
 * promise: loops that wait for memory to change, and volatile accesses that a warp makes in step.
 */
public final class Progress {
  /**
   * How many times over a function's loops are searched. That covers any nest of this depth. In a
   * deeper one, a loop that polls is taken to wait, which costs only speed.
   */
  private static final int MOST_SEARCHES = 32;

  private final Function function;
  private final Set<Function> polling;
  private final Loops loops;
  private final ToIntFunction<Block> watchers;
  private final ToIntFunction<Block> sizes;
  private long fuel;

  private Progress(Function function, Set<Function> polling) {
    this.function = function;
    this.polling = polling;
    loops = new Loops(function);
    watchers = loops.countInBodies(this::watches);
    sizes = loops.countInBodies(_ -> true);
    fuel = (long) MOST_SEARCHES * function.instructionCount();
  }

  public static void ensure(CallGraph graph, Workers workers) {
    Set<Function> polling =
        graph.reaching(function -> function.summary().has(op -> op.polls() || op == Op.FENCE));
    // The translator's own loops never wait for a thread that may not be running.
    List<Function> concerned =
        graph.bottomUp().stream()
            .filter(function -> !function.is(Function.Trait.ROUTINE))
            .filter(function -> polling.contains(function) || hasVolatile(function))
            .toList();
    workers.forEach(concerned, function -> ensure(function, polling));
    convergeBeforeCalls(graph);
  }

  private static void ensure(Function function, Set<Function> polling) {
    if (hasVolatile(function)) {
      function.blocks().forEach(Progress::keepInStep);
    }
    if (polling.contains(function)) {
      new Progress(function, polling).yieldWhileWaiting();
    }
    function.summarize();
  }

  private static boolean hasVolatile(Function function) {
    return function.summary().has(Op.VOLATILE_LOAD) || function.summary().has(Op.VOLATILE_STORE);
  }

  /** Inside a callee, lanes would otherwise be taken to be in step with those of a later call. */
  private static void convergeBeforeCalls(CallGraph graph) {
    Set<Function> converging = graph.reaching(function -> function.summary().has(Op.CONVERGE));
    for (Function caller : graph.bottomUp()) {
      if (Collections.disjoint(converging, caller.summary().callees())) {
        continue;
      }
      for (Block block : caller.blocks()) {
        for (Value instruction : block.takeInstructions()) {
          if (instruction.op() == Op.CALL && converging.contains(instruction.callee())) {
            block.append(new Value(Op.CONVERGE, Type.I32, 0, null));
          }
          block.append(instruction);
        }
      }
      caller.summarize();
    }
  }

  /**
   * Warp-synchronous code sees all lanes' earlier accesses at each volatile one to shared memory.
   */
  private static void keepInStep(Block block) {
    boolean storedSince = true;
    for (Value instruction : block.takeInstructions()) {
      Op op = instruction.op();
      boolean inStep =
          (op == Op.VOLATILE_LOAD || op == Op.VOLATILE_STORE)
              && (instruction.operand(0).is(Environment.SHARED_BASE)
                  || instruction.operand(0).is(Environment.GENERIC_BASE));
      if (inStep && (storedSince || op == Op.VOLATILE_STORE)) {
        block.append(new Value(Op.CONVERGE, Type.I32, 0, null));
      }
      block.append(instruction);
      if (inStep && op == Op.VOLATILE_STORE) {
        block.append(new Value(Op.CONVERGE, Type.I32, 0, null));
      }
      storedSince = !inStep && (storedSince || op.hasEffect());
    }
  }

  private void yieldWhileWaiting() {
    for (Block block : function.blocks()) {
      Cancellation.check();
      boolean waits =
          loops.isReducible()
              ? loops.isHeader(block) && mayWait(block)
              : block.instructions().stream().anyMatch(this::watches);
      if (waits) {
        block.insert(block.phiCount(), new Value(Op.YIELD, Type.VOID, 0, null));
      }
    }
  }

  private boolean watches(Value value) {
    return value.op().polls()
        || value.op() == Op.FENCE
        || (value.op() == Op.CALL && polling.contains(value.callee()));
  }

  /** Whether leaving the loop may depend on what another thread writes while it runs. */
  private boolean mayWait(Block header) {
    if (watchers.applyAsInt(header) == 0) {
      return false;
    }
    fuel -= sizes.applyAsInt(header);
    if (fuel < 0) {
      return true;
    }
    List<Block> body = loops.body(header);
    // A fence makes plain loads poll too.
    boolean fenced = instructionsOf(body).anyMatch(value -> value.op() == Op.FENCE);
    Deque<Value> pending =
        conditions(
            body,
            block ->
                Arrays.stream(block.successors()).anyMatch(next -> !loops.contains(header, next)));
    if (pending.isEmpty()
        && body.stream()
            .allMatch(block ->
                block.successorCount() > 0
                    && Arrays.stream(block.successors())
                        .allMatch(next -> loops.contains(header, next)))) {
      return true;
    }
    Set<Value> stored =
        instructionsOf(body)
            .filter(value -> value.op() == Op.STORE)
            .map(store -> store.operand(1))
            .collect(Collectors.toSet());
    Set<Value> seen = new HashSet<>();
    boolean followedControl = false;
    while (!pending.isEmpty()) {
      Value value = pending.removeLast();
      if (value.op().isLeaf() || !loops.contains(header, value.block()) || !seen.add(value)) {
        continue;
      }
      if (watches(value) || (value.op() == Op.LOAD && (fenced || mayReadBack(value, stored)))) {
        return true;
      }
      // Any phi but the counter of a plain loop also depends on the path taken to it.
      if (value.op() == Op.PHI
          && !followedControl
          && (value.block() != header
              || header.predecessors().stream().filter(from -> loops.contains(header, from)).count()
                  > 1)) {
        followedControl = true;
        pending.addAll(conditions(body, _ -> true));
      }
      pending.addAll(value.operands());
    }
    return false;
  }

  private static Stream<Value> instructionsOf(List<Block> blocks) {
    return blocks.stream().flatMap(block -> block.instructions().stream());
  }

  /** Whether a load may be of a variable in which the loop keeps what it has polled. */
  private static boolean mayReadBack(Value load, Set<Value> storedOffsets) {
    Value base = load.operand(0);
    if (base.is(Environment.GLOBAL_BASE)) {
      return storedOffsets.contains(load.operand(1));
    }
    return !base.is(Environment.SHARED_BASE) || !storedOffsets.isEmpty();
  }

  private static Deque<Value> conditions(List<Block> body, Predicate<Block> chosen) {
    return body.stream()
        .filter(block -> block.successorCount() > 1 && chosen.test(block))
        .map(block -> block.terminator().operand(0))
        .filter(condition -> !retriesLockFree(condition))
        .collect(Collectors.toCollection(ArrayDeque::new));
  }

  /**
   * A compare-and-swap that is retried with the value that it found fails only if another
   * succeeded.
   */
  private static boolean retriesLockFree(Value condition) {
    if (condition.op() != Op.EQ && condition.op() != Op.NE) {
      return false;
    }
    int side = condition.operand(0).op() == Op.ATOMIC_CAS ? 0 : 1;
    Value swap = condition.operand(side);
    Value expected = condition.operand(1 - side);
    if (swap.op() != Op.ATOMIC_CAS || swap.operand(2) != expected) {
      return false;
    }
    Value carried = withoutCast(expected);
    return carried.op() == Op.PHI
        && carried.operands().stream().anyMatch(operand -> withoutCast(operand) == swap);
  }

  private static Value withoutCast(Value value) {
    return value.op() == Op.BITCAST ? value.operand(0) : value;
  }
}
