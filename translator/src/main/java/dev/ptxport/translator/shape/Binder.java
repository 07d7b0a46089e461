package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Slot;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Replaces a function's slots and environment with real values, and passes its callees theirs. */
final class Binder {
  /** Gives the source of the environment that builds with {@code ir}, at a function's start. */
  @FunctionalInterface
  interface Prologue {
    EnvironmentSource sourceAt(Builder ir);
  }

  private final Frames frames;
  private final Map<Function, Set<Environment>> needs = new ConcurrentHashMap<>();

  Binder(Frames frames) {
    this.frames = frames;
  }

  /** What a function that has been bound takes after its own parameters, in order. */
  Set<Environment> needsOf(Function callee) {
    return requireNonNull(needs.get(callee), callee.name());
  }

  /** Gives a function its environment as parameters. Its callees must have been bound. */
  void bindToParameters(Function function) {
    Set<Environment> all = gatherNeeds(function);
    needs.put(function, all);
    Map<Environment, Value> parameters = new EnumMap<>(Environment.class);
    all.forEach(need -> parameters.put(need, function.addParameter(need.value().type())));
    bind(function, all, _ -> need -> requireNonNull(parameters.get(need)));
  }

  /** Lets an entry point compute its environment. */
  void bindEntry(Function entry, Prologue prologue) {
    bind(entry, gatherNeeds(entry), prologue);
  }

  private Set<Environment> gatherNeeds(Function function) {
    Set<Environment> all = EnumSet.noneOf(Environment.class);
    all.addAll(function.summary().environment());
    if (!function.summary().slots().isEmpty()) {
      all.add(Environment.FRAME);
    }
    implicitCallees(function).forEach(callee -> all.addAll(needsOf(callee)));
    return all;
  }

  /** A scheduler gives each thread's steps their environment itself. */
  private static Stream<Function> implicitCallees(Function function) {
    return function.summary().callees().stream().filter(callee -> !callee.is(Function.Trait.STEP));
  }

  /** Accesses that all count from the frame's start can share one pointer. */
  private static void countFromFrame(Value access, Frames.Layout layout) {
    if (access.op().accessesMemory()
        && access.operand(1).attachment() instanceof Slot slot
        && slot.alignment() <= Frames.ALIGNMENT) {
      access.rebase(Environment.FRAME.value(), requireNonNull(layout.offsets().get(slot)));
    }
  }

  private void bind(Function function, Set<Environment> all, Prologue prologue) {
    if (all.isEmpty()) {
      return;
    }
    Frames.Layout layout = frames.of(function);
    if (!layout.offsets().isEmpty()) {
      function.forEachInstruction(instruction -> countFromFrame(instruction, layout));
      function.summarize();
    }
    Map<Value, Value> own = new HashMap<>();
    Map<Environment, Value> passed = new EnumMap<>(Environment.class);
    Rewriter.prepend(
        function,
        function.entry(),
        ir -> {
          EnvironmentSource source = prologue.sourceAt(ir);
          all.forEach(need -> own.put(need.value(), source.valueOf(need)));
          function
              .summary()
              .slots()
              .forEach(slot -> {
                Value start =
                    ir.add(
                        source.valueOf(Environment.FRAME),
                        requireNonNull(layout.offsets().get(slot)));
                own.put(
                    slot.offset(),
                    slot.alignment() <= Frames.ALIGNMENT
                        ? start
                        : ir.and(ir.add(start, slot.alignment() - 1), -slot.alignment()));
              });
          implicitCallees(function)
              .flatMap(callee -> needsOf(callee).stream())
              .distinct()
              .forEach(need -> {
                Value value = source.valueOf(need);
                passed.put(
                    need,
                    need == Environment.FRAME
                        ? ir.add(value, layout.size())
                        : value.type() == need.value().type()
                            ? value
                            : ir.convert(Op.TO_GENERIC, value, Type.GENERIC_POINTER));
              });
        });
    function.forEachInstruction(instruction -> {
      for (int i = 0; i < instruction.operandCount(); i++) {
        Value operand = instruction.operand(i);
        if (operand.op() == Op.ENVIRONMENT || operand.op() == Op.SLOT) {
          instruction.setOperand(i, requireNonNull(own.get(operand)));
        }
      }
      if (instruction.op() == Op.CALL && !instruction.callee().is(Function.Trait.STEP)) {
        instruction.setOperands(
            Stream.concat(
                    instruction.operands().stream(),
                    needsOf(instruction.callee()).stream()
                        .map(need -> requireNonNull(passed.get(need))))
                .toList());
      }
    });
  }
}
