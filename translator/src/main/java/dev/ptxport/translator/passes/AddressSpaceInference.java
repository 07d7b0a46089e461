package dev.ptxport.translator.passes;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a generic access into one of a known space, where all paths to its address agree. The
 * builder has done so for plain sums; this follows phis, optimistically around loops.
 */
final class AddressSpaceInference {
  /** Each chain of phis that runs backwards costs a sweep. Past this many, nothing is inferred. */
  private static final int MOST_SWEEPS = 16;

  // What a 64-bit value is known to be, kept in its mark.
  private static final int UNSEEN = 0;
  private static final int OFFSET = 1;
  private static final int GLOBAL = 2;
  private static final int SHARED = 3;
  private static final int LOCAL = 4;
  private static final int ANYTHING = 5;

  private final boolean inKernel;

  private AddressSpaceInference(Function function) {
    inKernel = function.is(Function.Trait.KERNEL);
  }

  static void run(Function function) {
    if (!function.summary().environment().contains(Environment.GENERIC_BASE)) {
      return;
    }
    List<Value> accesses = new ArrayList<>();
    function.forEachInstruction(instruction -> {
      instruction.mark = UNSEEN;
      if (instruction.op().accessesMemory()
          && instruction.operand(0).is(Environment.GENERIC_BASE)) {
        accesses.add(instruction);
      }
    });
    var inference = new AddressSpaceInference(function);
    if (!accesses.isEmpty() && inference.solve(function)) {
      inference.rewrite(function, accesses);
    }
  }

  private boolean solve(Function function) {
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      boolean changed = false;
      for (Block block : function.blocks()) {
        for (Value instruction : block.instructions()) {
          int known =
              instruction.type() == Type.I64
                  ? meet(instruction.mark, derive(instruction))
                  : ANYTHING;
          changed |= known != instruction.mark;
          instruction.mark = known;
        }
      }
      if (!changed) {
        return true;
      }
    }
    return false;
  }

  private int derive(Value value) {
    return switch (value.op()) {
      case SIGN_EXTEND, ZERO_EXTEND -> OFFSET;
      case MUL, SHL -> scaled(value);
      case ADD ->
          value.operand(0).isWindow()
              ? kindOf(value.operand(0))
              : sum(kindOf(value.operand(0)), kindOf(value.operand(1)));
      case SUB -> kindOf(value.operand(1)) <= OFFSET ? kindOf(value.operand(0)) : ANYTHING;
      case SELECT -> meet(kindOf(value.operand(1)), kindOf(value.operand(2)));
      case PHI ->
          value.operands().stream()
              .mapToInt(this::kindOf)
              .reduce(UNSEEN, AddressSpaceInference::meet);
      default -> ANYTHING;
    };
  }

  /** Scaling can also rebuild an address that was rounded down, or split into halves. */
  private int scaled(Value product) {
    Value scale = product.operand(1);
    long reachingHighHalf = product.op() == Op.SHL ? 32 : 1L << 32;
    boolean mayBeAddress =
        Math.max(kindOf(product.operand(0)), kindOf(scale)) > GLOBAL
            || (scale.isConstant() && scale.immediate() >= reachingHighHalf);
    return mayBeAddress ? ANYTHING : OFFSET;
  }

  private int kindOf(Value value) {
    return switch (value.op()) {
      case CONSTANT, SYMBOL, SLOT -> OFFSET;
      // The host has no shared or local address to pass.
      case PARAMETER -> inKernel ? GLOBAL : ANYTHING;
      case ENVIRONMENT ->
          value.is(Environment.SHARED_WINDOW)
              ? SHARED
              : value.is(Environment.LOCAL_WINDOW)
                  ? LOCAL
                  : value.is(Environment.DATA) ? GLOBAL : OFFSET;
      default -> value.mark;
    };
  }

  /** An unknown addend may be the pointer, or the distance to another memory. */
  private static int sum(int a, int b) {
    int low = Math.min(a, b);
    return low == UNSEEN ? UNSEEN : low > GLOBAL ? ANYTHING : Math.max(a, b);
  }

  private static int meet(int a, int b) {
    return a == UNSEEN || a == b ? b : b == UNSEEN ? a : ANYTHING;
  }

  private void rewrite(Function function, List<Value> accesses) {
    Map<Value, Boolean> windowed = new HashMap<>();
    for (Value access : accesses) {
      int kind = kindOf(access.operand(1));
      if (kind == GLOBAL) {
        access.setOperand(0, Environment.GLOBAL_BASE.value());
      } else if (kind == SHARED || kind == LOCAL) {
        windowed.put(access, kind == SHARED);
      }
    }
    if (windowed.isEmpty()) {
      function.summarize();
      return;
    }
    Rewriter.rewrite(
        function,
        windowed::containsKey,
        (ir, access) -> {
          boolean shared = requireNonNull(windowed.get(access));
          access.setOperand(0, (shared ? Environment.SHARED_BASE : Environment.LOCAL_BASE).value());
          access.setOperand(
              1,
              ir.sub(
                  access.operand(1),
                  (shared ? Environment.SHARED_WINDOW : Environment.LOCAL_WINDOW).value()));
          ir.keep(access);
        });
    Pipeline.tidy(function);
  }
}
