package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Lets threads go through code without effect, by making its accesses and calls conditional. */
final class Guards {
  private final Map<Value, List<Variable>> callResults = new HashMap<>();

  /** Whether an instruction touches memory, or belongs to a call that may. */
  static boolean areNeededFor(Value value) {
    return value.op() == Op.CALL || value.op() == Op.RESULT || value.op().accessesMemory();
  }

  /** Runs {@code value} only if {@code condition} holds. Its result is otherwise zero. */
  void guard(Builder ir, Value value, Value condition) {
    if (value.op() == Op.CALL) {
      List<Variable> results =
          value.callee().results().stream()
              .map(type -> ir.variable(Value.constant(type, 0)))
              .toList();
      callResults.put(value, results);
      ir.when(
          condition,
          () -> {
            Iterator<Variable> result = results.iterator();
            ir.call(value.callee(), value.operands())
                .forEach(returned -> ir.set(result.next(), returned));
          });
    } else if (value.op() == Op.RESULT) {
      List<Variable> results = callResults.get(value.operand(0));
      value.replaceWith(
          results == null ? ir.keep(value) : ir.get(results.get((int) value.immediate())));
    } else if (value.type() == Type.VOID) {
      ir.when(condition, () -> ir.keep(value));
    } else {
      Value copy = value.with(value.operands().toArray(Value[]::new));
      value.replaceWith(
          ir.choose(
              value.type(), condition, () -> ir.keep(copy), () -> Value.constant(value.type(), 0)));
    }
  }
}
