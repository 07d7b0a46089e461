package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.passes.Pipeline;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs an innermost loop once for each group of lanes that agree on the values from which its
 * addresses count. Those are then one number for all lanes, so a driver need not gather. There is
 * usually one group: lanes differ only where a row's length is no multiple of a warp, for instance.
 *
 * <pre>{@code
 * do {
 *   least = sub-group minimum of key;
 *   if (key <= least) the loop, with least for key;
 * } while (key > least);
 * }</pre>
 */
final class Regrouping {
  private static final int MOST_KEYS = 8;

  private final Function kernel;
  private final Loops loops;
  private final Block header;
  private final List<Block> body;
  private final List<Value> phis;
  private final List<Value> entering;
  private final Set<Value> keys = new LinkedHashSet<>();
  private final Map<Value, Value> shared = new HashMap<>();

  private Regrouping(Function kernel, Loops loops, Block header) {
    this.kernel = kernel;
    this.loops = loops;
    this.header = header;
    body = loops.body(header);
    phis = List.copyOf(header.instructions().subList(0, header.phiCount()));
    entering = phis.stream().map(phi -> phi.operand(0)).toList();
  }

  /** Tells whether any loop counts from values that are {@code usuallySame}, and so has changed. */
  static boolean run(Function kernel, Set<Value> usuallySame) {
    if (usuallySame.isEmpty()) {
      return false;
    }
    Set<Value> candidates = usuallySame.stream().map(Value::resolved).collect(Collectors.toSet());
    var loops = new Loops(kernel);
    List<Regrouping> chosen =
        kernel.blocks().stream()
            .filter(block -> loops.isHeader(block) && isSelfContained(loops, block))
            .map(header -> new Regrouping(kernel, loops, header))
            .filter(loop -> loop.findKeys(candidates))
            .toList();
    if (chosen.isEmpty()) {
      return false;
    }
    Rewriter.phisToVariables(kernel);
    // From the end, since one loop may lead straight into the next.
    Map<Block, Exit> exits = new HashMap<>();
    for (Regrouping loop : chosen.reversed()) {
      Exit exit = loop.surround();
      loop.body.forEach(block -> exits.put(block, exit));
    }
    carryResults(kernel, exits);
    Pipeline.tidy(kernel);
    return true;
  }

  /** Whether a loop has one way in, leads to one place, and has no other loop or thread to mind. */
  private static boolean isSelfContained(Loops loops, Block header) {
    List<Block> body = loops.body(header);
    return loops.contains(header, header.predecessors().get(1))
        && body.stream().skip(1).noneMatch(loops::isHeader)
        && targetsOf(loops, header).count() == 1
        && body.stream()
            .flatMap(block -> block.instructions().stream())
            .noneMatch(value -> value.op().synchronizes() || value.op().involvesSubgroup());
  }

  private static Stream<Block> targetsOf(Loops loops, Block header) {
    return loops.body(header).stream()
        .flatMap(block -> Arrays.stream(block.successors()))
        .filter(next -> next.index() < 0 || !loops.contains(header, next))
        .distinct();
  }

  private boolean findKeys(Set<Value> candidates) {
    Deque<Value> pending = new ArrayDeque<>();
    body.stream()
        .flatMap(block -> block.instructions().stream())
        .filter(value -> value.op() == Op.LOAD_ELEMENT || value.op() == Op.STORE_ELEMENT)
        .forEach(access -> pending.addAll(access.operands().subList(0, 2)));
    Set<Value> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Value value = pending.removeFirst();
      if (value.op().isLeaf() || !seen.add(value)) {
        continue;
      }
      if (loops.contains(header, value.block())) {
        pending.addAll(value.operands());
      } else if (candidates.contains(value)
          && (value.type() == Type.I32 || value.type() == Type.I64)) {
        keys.add(value);
      }
    }
    return !keys.isEmpty() && keys.size() <= MOST_KEYS;
  }

  private Exit surround() {
    Block target = targetsOf(loops, header).findFirst().orElseThrow();
    var ir = new Builder(kernel);
    header.predecessors().getFirst().redirect(header, ir.block());
    var exit = new Exit(kernel.newBlock(), kernel.newBlock());
    body.forEach(block -> block.redirect(target, exit.ofGroup()));
    ir.doWhile(() -> {
      ir.when(joinsLeastGroup(ir), () -> enter(ir, exit.ofGroup()));
      return ir.not(hasRun(ir));
    });
    ir.jump(exit.ofAll());
    ir.continueIn(exit.ofAll());
    ir.jump(target);
    return exit;
  }

  /** An equality would let the driver put each lane's own key back. */
  private Value joinsLeastGroup(Builder ir) {
    Value joins = Value.TRUE;
    for (Value key : keys) {
      Value offered = ir.select(joins, key, Builder.like(key, -1));
      Value least = ir.keep(new Value(Op.SUBGROUP_MIN, key.type(), 0, null, offered));
      shared.put(key, least);
      joins = ir.and(joins, ir.compare(Op.ULE, key, least));
    }
    return joins;
  }

  /** Seen to be the same test, it would let the driver move the loop after the search. */
  private Value hasRun(Builder ir) {
    Value hasRun = Value.TRUE;
    for (Value key : keys) {
      Value own = ir.xor(key, ir.resize(Environment.OPAQUE_ZERO.value(), key.type(), false));
      hasRun = ir.and(hasRun, ir.compare(Op.ULE, own, sharedOr(key)));
    }
    return hasRun;
  }

  private void enter(Builder ir, Block after) {
    for (int i = 0; i < phis.size(); i++) {
      ir.set(phis.get(i).attachment(Variable.class), sharedOr(entering.get(i)));
    }
    ir.jump(header);
    ir.continueIn(after);
    for (Block block : body) {
      block.instructions().forEach(user -> user.replaceOperands(this::sharedOr));
    }
  }

  private Value sharedOr(Value value) {
    return shared.getOrDefault(value, value);
  }

  /** The loop is skipped in some rounds, so what it computes no longer dominates later code. */
  private static void carryResults(Function kernel, Map<Block, Exit> exits) {
    Map<Value, Value> carried = new HashMap<>();
    for (Value user : kernel.instructions().toList()) {
      user.replaceOperands(operand -> {
        Exit exit = operand.op().isLeaf() ? null : exits.get(operand.block());
        return exit == null || exit.equals(exits.get(user.block()))
            ? operand
            : carried.computeIfAbsent(operand, exit::carry);
      });
    }
  }

  /** Where a group leaves the loop, and where all lanes go on. */
  private record Exit(Block ofGroup, Block ofAll) {
    Value carry(Value result) {
      var variable = new Variable(result.type());
      var read = new Value(Op.GET, result.type(), 0, variable);
      ofGroup.insert(0, new Value(Op.SET, Type.VOID, 0, variable, result));
      ofAll.insert(0, read);
      return read;
    }
  }
}
