package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Loops;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Summary;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.support.Cancellation;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Pins each loaded value that is still in use after memory may have changed. PoCL 7.1 would rather
 * compute a value again than save it across a barrier, and repeats the load too. It also puts
 * barriers of its own in loops, so any use in another block counts. A value that has been through a
 * volatile variable is beyond that.
 */
final class StaleLoads {
  private static final int NOT_LOADED = Integer.MAX_VALUE;

  private final Function function;
  private final Loops loops;
  private final Set<Value> pinned = new HashSet<>();

  /** For each block, the writes up to its end, or to the end of the outermost loop around it. */
  private final int[] writesAround;

  private StaleLoads(Function function) {
    this.function = function;
    loops = new Loops(function);
    writesAround = new int[function.blocks().size()];
  }

  static void pin(Function function) {
    if (function.summary().has(Op.BARRIER)
        || hasLoop(function)
        || function.summary().callees().stream()
            .anyMatch(callee -> hasLoop(callee) || callee.summary().has(Op.CALL))) {
      var loads = new StaleLoads(function);
      loads.countWrites();
      loads.findStale();
      if (!loads.pinned.isEmpty()) {
        loads.rewrite();
      }
    }
  }

  private static boolean hasLoop(Function function) {
    return function.blocks().stream()
        .anyMatch(
            block ->
                !block.predecessors().isEmpty()
                    && block.predecessors().getLast().index() >= block.index());
  }

  private void countWrites() {
    int writes = 0;
    List<Block> order = loops.inNestedOrder();
    for (int at = 0; at < order.size(); ) {
      List<Block> together = loops.body(order.get(at));
      for (Block block : together) {
        for (Value instruction : block.instructions()) {
          writes += writes(instruction) ? 1 : 0;
          instruction.mark = NOT_LOADED;
        }
      }
      for (Block block : together) {
        writesAround[block.index()] = writes;
      }
      at += together.size();
    }
  }

  /** A value's mark counts the writes before the earliest load that it is computed from. */
  private void findStale() {
    int writes = 0;
    for (Block block : loops.inNestedOrder()) {
      Cancellation.check();
      boolean pastBarrier = false;
      for (Value user : block.instructions()) {
        int earliest = isLoad(user) ? writes : NOT_LOADED;
        for (int i = 0; i < user.operandCount(); i++) {
          Value operand = user.operand(i);
          if (operand.op().isLeaf() || operand.mark == NOT_LOADED) {
            continue;
          }
          boolean elsewhere = operand.block() != block;
          int writesBefore =
              elsewhere && loops.isInLoop(block) ? writesAround[block.index()] : writes;
          if (hides(user, i) || ((elsewhere || pastBarrier) && writesBefore > operand.mark)) {
            pin(operand);
          } else if (user.op().isPure() || user.op() == Op.PHI) {
            earliest = Math.min(earliest, operand.mark);
          }
        }
        // A loop's phi lives in a variable, which PoCL does save.
        user.mark = user.op() == Op.PHI && loops.isHeader(block) ? NOT_LOADED : earliest;
        writes += writes(user) ? 1 : 0;
        pastBarrier |= user.op() == Op.BARRIER || (user.op() == Op.CALL && writes(user));
      }
    }
    function.blocks().stream().filter(loops::isHeader).forEach(this::pinCarried);
  }

  /** Unrolling the loop would take its phis away. */
  private void pinCarried(Block header) {
    for (Value phi : header.instructions().subList(0, header.phiCount())) {
      phi.operands().stream()
          .filter(operand -> !operand.op().isLeaf() && operand.mark < writesAround[header.index()])
          .forEach(this::pin);
    }
  }

  private void pin(Value value) {
    pinned.add(value);
    value.mark = NOT_LOADED;
  }

  /**
   * Whether the value goes where the driver may follow it and this cannot: to a variable or a
   * callee.
   */
  private static boolean hides(Value user, int operand) {
    return (user.op() == Op.STORE && operand == 2 && user.operand(0).is(Environment.LOCAL_BASE))
        || (user.op() == Op.CALL && writes(user));
  }

  /** A kernel's parameters never change. */
  private static boolean isLoad(Value value) {
    return value.op() == Op.LOAD
        ? value.operand(0).op() != Op.PARAMETER
        : value.op() == Op.RESULT && writes(value.operand(0));
  }

  /**
   * A barrier stands for the other threads' writes, and a call that touches memory for any access.
   */
  private static boolean writes(Value value) {
    if (value.op() == Op.CALL) {
      Summary callee = value.callee().summary();
      return callee.has(Op::accessesMemory) || callee.has(Op.CALL);
    }
    return value.op() == Op.BARRIER || (value.op().accessesMemory() && value.op().hasEffect());
  }

  private void rewrite() {
    var ir = new Builder(function, function.entry());
    var cell =
        new Address(
            new Value(Op.PRIVATE_ARRAY, Type.PRIVATE_POINTER, Long.BYTES, Long.BYTES),
            Value.i64(0));
    // PoCL would also repeat the one store to a variable, with the load behind it.
    Rewriter.prepend(
        function,
        function.entry(),
        start ->
            start.access(
                Op.VOLATILE_STORE,
                Type.VOID,
                null,
                new Address(start.keep(cell.base()), cell.offset()),
                Value.i64(0)));
    for (Block block : function.blocks()) {
      ir.continueIn(block);
      Map<Value, Value> waiting = new LinkedHashMap<>();
      for (Value instruction : block.takeInstructions()) {
        // Phis must stay together at the start.
        if (instruction.op() != Op.PHI) {
          waiting.forEach((original, copy) -> original.replaceWith(throughCell(ir, cell, copy)));
          waiting.clear();
        }
        if (pinned.contains(instruction)) {
          waiting.put(
              instruction, ir.keep(instruction.with(instruction.operands().toArray(Value[]::new))));
        } else {
          block.append(instruction);
        }
      }
    }
    function.forEachInstruction(Value::resolveOperands);
    function.summarize();
  }

  private static Value throughCell(Builder ir, Address cell, Value value) {
    if (value.type() == Type.BOOL) {
      return ir.ne(throughCell(ir, cell, ir.oneIf(value, Type.I8)), 0);
    }
    ir.access(Op.VOLATILE_STORE, Type.VOID, null, cell, value);
    return ir.access(Op.VOLATILE_LOAD, value.type(), null, cell);
  }
}
