package dev.ptxport.translator.passes;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Copier;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Replaces calls with copies of their callees. */
public final class Inlining {
  /** Tells whether {@code chosen} accepted any call, which leaves the caller with variables. */
  public static boolean run(Function caller, Predicate<Value> chosen) {
    Map<Value, List<Variable>> results = new HashMap<>();
    caller.forEachInstruction(call -> {
      if (call.op() == Op.CALL && chosen.test(call)) {
        results.put(call, call.callee().results().stream().map(Variable::new).toList());
      }
    });
    if (results.isEmpty()) {
      return false;
    }
    Rewriter.rewrite(
        caller,
        value -> results.containsKey(value.op() == Op.RESULT ? value.operand(0) : value),
        (ir, value) -> {
          if (value.op() == Op.RESULT) {
            value.replaceWith(
                ir.get(requireNonNull(results.get(value.operand(0))).get((int) value.immediate())));
          } else {
            inline(ir, value, requireNonNull(results.get(value)));
          }
        });
    return true;
  }

  private static void inline(Builder ir, Value call, List<Variable> results) {
    Block after = ir.function().newBlock();
    Copier.copyBody(
        call.callee(),
        call.operands(),
        ir,
        returned -> {
          for (int i = 0; i < results.size(); i++) {
            ir.set(results.get(i), returned.get(i));
          }
          ir.jump(after);
        });
    ir.continueIn(after);
  }

  private Inlining() {}
}
