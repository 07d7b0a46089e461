package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Arm;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Dominators;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.Pipeline;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Takes the whole block through a branch such as {@code if (warp == 0)} that shuffles between two
 * barriers, so that it stays in lockstep. The other threads have no effect there, and keep the
 * values that they came with. They cannot be named in a mask, or the original would deadlock.
 */
final class WarpBranches {
  private final Function kernel;
  private final Uniformity uniformity;
  private final Dominators dominators;

  /** The gathers whose result counts the lanes, which the other threads would join. */
  private final Set<Value> counted;

  private WarpBranches(Function kernel) {
    this.kernel = kernel;
    uniformity = new Uniformity(kernel, Uniformity.Group.BLOCK, value -> value.op().synchronizes());
    dominators = Dominators.of(kernel);
    counted = ConvergentWarps.countedIn(kernel);
  }

  /** The result means the same only if the whole block then reaches each synchronisation. */
  static void flatten(Function kernel) {
    new WarpBranches(kernel).flatten();
  }

  private void flatten() {
    List<Arm> arms =
        kernel.blocks().stream()
            .filter(Arm::mayStartAt)
            .filter(start -> partsWholeBlock(start.predecessors().getFirst()))
            .map(start -> Arm.from(start, dominators))
            .filter(Objects::nonNull)
            .filter(this::isSuitable)
            .toList();
    Map<Arm, List<Value>> phis = new HashMap<>();
    arms.forEach(arm ->
        phis.put(arm, List.copyOf(arm.join().instructions().subList(0, arm.join().phiCount()))));
    Rewriter.phisToVariables(kernel);
    Map<Value, Value> conditions = new HashMap<>();
    for (Arm arm : arms) {
      Set<Object> merged =
          requireNonNull(phis.get(arm)).stream()
              .map(phi -> phi.attachment(Variable.class))
              .collect(Collectors.toSet());
      Value taken = enterTogether(arm);
      arm.instructions()
          .filter(value ->
              Guards.areNeededFor(value)
                  || (value.op() == Op.SET && merged.contains(value.attachment())))
          .forEach(value -> conditions.put(value, taken));
    }
    var guards = new Guards();
    Rewriter.rewrite(
        kernel,
        conditions::containsKey,
        (ir, value) -> guards.guard(ir, value, requireNonNull(conditions.get(value))));
    Pipeline.tidy(kernel);
  }

  private boolean partsWholeBlock(Block fork) {
    return fork.terminator().op() == Op.BRANCH
        && uniformity.opensRegion(fork)
        && !uniformity.isDivergent(fork);
  }

  private boolean isSuitable(Arm arm) {
    Loops loops = uniformity.loops();
    return List.of(arm.fork().successors()).contains(arm.join())
        && hasWarpOperation(arm.blocks())
        && arm.instructions()
            .filter(value -> value.op().synchronizes())
            .allMatch(
                value -> ConvergentWarps.isWarpOperation(value.op()) && !counted.contains(value))
        // Only a loop that synchronises is proved to end as it does for the threads that belong.
        && arm.blocks().stream()
            .filter(loops::isHeader)
            .map(loops::body)
            .allMatch(WarpBranches::hasWarpOperation)
        && barrierComesFirst(arm.join());
  }

  private static boolean hasWarpOperation(Collection<Block> blocks) {
    return blocks.stream()
        .flatMap(block -> block.instructions().stream())
        .anyMatch(value -> ConvergentWarps.isWarpOperation(value.op()));
  }

  /**
   * Whether threads that skip ahead can reach no warp instruction that would pair with the arm's.
   */
  private static boolean barrierComesFirst(Block join) {
    Set<Block> seen = new HashSet<>(List.of(join));
    for (Deque<Block> pending = new ArrayDeque<>(seen); !pending.isEmpty(); ) {
      Block block = pending.removeFirst();
      Optional<Op> first =
          block.instructions().stream().map(Value::op).filter(Op::synchronizes).findFirst();
      if (first.isEmpty()) {
        Arrays.stream(block.successors()).filter(seen::add).forEach(pending::add);
      } else if (ConvergentWarps.isWarpOperation(first.get())) {
        return false;
      }
    }
    return true;
  }

  /** Gives the condition under which a thread took the arm. No loop runs unless some thread did. */
  private Value enterTogether(Arm arm) {
    Block fork = arm.fork();
    Value condition = fork.instructions().removeLast().operand(0);
    var ir = new Builder(kernel, fork);
    Value taken = fork.successor(0) == arm.start() ? condition : ir.not(condition);
    boolean loops = arm.blocks().stream().anyMatch(Block::startsCycle);
    ir.branch(loops ? BlockVotes.any(ir, taken, true) : Value.TRUE, arm.start(), arm.join());
    return taken;
  }
}
