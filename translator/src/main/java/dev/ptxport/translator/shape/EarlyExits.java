package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Copier;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.Pipeline;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Keeps a thread that would return before a barrier going to the end, without effect.
 *
 * <p>The thread first runs a copy of the code on its way out, and then rejoins the others with its
 * {@code live} flag clear. It follows uniform branches like everyone, takes the shortest way
 * through divergent ones, and skips whatever touches memory. A vote after each exit ends the block
 * once no thread lives, so uniform code runs only if some live thread runs it too.
 */
final class EarlyExits {
  /** In instructions, for all the copies together. */
  private static final int MOST_COPIED = 2000;

  private final Function kernel;
  private final Uniformity uniformity;
  private final List<Block> exits;
  private final Map<Block, List<Block>> waysOut = new HashMap<>();
  private final Variable live = new Variable(Type.BOOL);
  private final Guards guards = new Guards();
  private int copied;

  EarlyExits(Function kernel, Uniformity uniformity) {
    this.kernel = kernel;
    this.uniformity = uniformity;
    exits = uniformity.earlyExits();
    for (Block exit : exits) {
      for (Block target : exit.successors()) {
        if (!uniformity.stays(target) && isAffordable()) {
          List<Block> way =
              waysOut.computeIfAbsent(target, start -> reachable(List.of(start), _ -> true));
          copied += way.stream().mapToInt(block -> block.instructions().size()).sum();
        }
      }
    }
  }

  boolean areNone() {
    return exits.isEmpty();
  }

  boolean isAffordable() {
    return copied <= MOST_COPIED;
  }

  /**
   * Rewrites the kernel, and its reducing barriers too, as only this knows who may vote in them.
   */
  void rewrite() {
    Set<Block> haunted =
        new LinkedHashSet<>(
            reachable(
                exits.stream().flatMap(exit -> Arrays.stream(exit.successors())).toList(),
                uniformity::stays));
    Set<Value> guarded = new HashSet<>();
    Map<Value, Value> forced = new HashMap<>();
    for (Block block : haunted) {
      block.instructions().stream().filter(EarlyExits::needsLife).forEach(guarded::add);
      int way = uniformity.shortestWay(block);
      if (uniformity.parts(block) && way >= 0) {
        forced.put(
            block.terminator(),
            block.terminator().op() == Op.BRANCH ? Value.bool(way == 0) : Value.i32(way));
      }
    }
    Rewriter.phisToVariables(kernel);
    redirect(haunted);
    Block start = kernel.entry();
    var entry = new Builder(kernel, kernel.newEntry());
    entry.set(live, Value.TRUE);
    entry.jump(start);
    Rewriter.rewrite(
        kernel,
        value ->
            guarded.contains(value) || forced.containsKey(value) || value.op() == Op.NAMED_BARRIER,
        (ir, value) -> {
          Value way = forced.get(value);
          if (way != null) {
            ir.terminate(
                value.with(ir.select(ir.get(live), value.operand(0), way)),
                ir.block().successors());
          } else if (value.op() == Op.NAMED_BARRIER) {
            value.replaceWith(BlockVotes.count(ir, ir.get(live), value.operand(2)));
          } else {
            guards.guard(ir, value, ir.get(live));
          }
        });
    Pipeline.tidy(kernel);
  }

  private static boolean needsLife(Value value) {
    return Guards.areNeededFor(value) && (value.op() != Op.LOAD || Uniformity.varies(value));
  }

  private void redirect(Set<Block> haunted) {
    Map<Block, Block[]> before = new HashMap<>();
    Map<Block, Integer> ways = new HashMap<>();
    Set<Block> voting = new LinkedHashSet<>();
    for (Block exit : exits) {
      before.put(exit, exit.successors().clone());
      ways.put(exit, uniformity.shortestWay(exit));
    }
    for (Block block : haunted) {
      if (!before.containsKey(block)) {
        Arrays.setAll(
            block.successors(),
            i ->
                uniformity.stays(block.successor(i))
                    ? block.successor(i)
                    : onlyIfLive(block.successor(i)));
      }
    }
    for (Block exit : exits) {
      Block[] targets = requireNonNull(before.get(exit));
      Block onward = targets[requireNonNull(ways.get(exit))];
      boolean inRegion = uniformity.isDivergent(exit) || uniformity.opensRegion(exit);
      Block rejoin = inRegion ? onward : voteBefore(onward, uniformity.loops().isInLoop(exit));
      if (inRegion) {
        voting.add(uniformity.reconvergence(onward));
      }
      Arrays.setAll(
          exit.successors(),
          i ->
              targets[i] == onward
                  ? rejoin
                  : uniformity.stays(targets[i]) ? targets[i] : leaveAndRejoin(targets[i], rejoin));
    }
    voting.forEach(this::voteAtStartOf);
  }

  private Block onlyIfLive(Block target) {
    var ir = new Builder(kernel);
    Block check = ir.block();
    returnUnless(ir, ir.get(live), target);
    return check;
  }

  private Block leaveAndRejoin(Block wayOut, Block rejoin) {
    var ir = new Builder(kernel);
    Block start = ir.block();
    Copier.copyRegion(
        requireNonNull(waysOut.get(wayOut)),
        ir,
        _ -> {
          ir.set(live, Value.FALSE);
          ir.jump(rejoin);
        });
    return start;
  }

  private Block voteBefore(Block next, boolean repeats) {
    var ir = new Builder(kernel);
    Block start = ir.block();
    returnUnless(ir, BlockVotes.any(ir, ir.get(live), repeats), next);
    return start;
  }

  private void voteAtStartOf(Block join) {
    Block rest = kernel.newBlock();
    join.takeInstructions().forEach(rest::append);
    rest.setSuccessors(join.successors());
    new Builder(kernel, join).jump(voteBefore(rest, uniformity.loops().isInLoop(join)));
  }

  private void returnUnless(Builder ir, Value condition, Block next) {
    Block end = kernel.newBlock();
    ir.branch(condition, next, end);
    ir.continueIn(end);
    ir.ret(List.of());
  }

  /** In reverse postorder. */
  private static List<Block> reachable(List<Block> starts, Predicate<Block> within) {
    Set<Block> seen = new TreeSet<>(Comparator.comparingInt(Block::index));
    Deque<Block> pending = new ArrayDeque<>(starts);
    while (!pending.isEmpty()) {
      Block block = pending.removeLast();
      if (within.test(block) && seen.add(block)) {
        pending.addAll(List.of(block.successors()));
      }
    }
    return List.copyOf(seen);
  }
}
