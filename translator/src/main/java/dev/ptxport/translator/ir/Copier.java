package dev.ptxport.translator.ir;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Copies blocks to where a builder stands, in the same function or another. */
public final class Copier {
  private final Builder ir;
  private final Map<Value, Value> values = new HashMap<>();
  private final Map<Value, Variable> phis = new HashMap<>();
  private final Map<Block, Block> blocks = new HashMap<>();

  private Copier(Builder ir) {
    this.ir = ir;
  }

  /** Copies the body of a function in SSA form; {@code onReturn} ends each block that returned. */
  public static void copyBody(
      Function source, List<Value> arguments, Builder ir, Consumer<List<Value>> onReturn) {
    var copier = new Copier(ir);
    for (int i = 0; i < arguments.size(); i++) {
      copier.values.put(source.parameters().get(i), arguments.get(i));
    }
    copier.copy(source.blocks(), onReturn);
  }

  /**
   * A copy with the same parameters, to try a change on. The source may {@link Function#adopt} it.
   */
  public static Function draftOf(Function source) {
    var draft = new Function(source.name(), source.signature());
    var ir = new Builder(draft);
    copyBody(source, source.parameters(), ir, ir::ret);
    return draft;
  }

  /** Copies blocks, in reverse postorder, that start at the first and branch only to each other. */
  public static void copyRegion(List<Block> region, Builder ir, Consumer<List<Value>> onReturn) {
    new Copier(ir).copy(region, onReturn);
  }

  private void copy(List<Block> sources, Consumer<List<Value>> onReturn) {
    sources.forEach(source -> blocks.put(source, ir.function().newBlock()));
    ir.jump(copyOf(sources.getFirst()));
    for (Block source : sources) {
      ir.continueIn(copyOf(source));
      for (Value instruction : source.instructions()) {
        Value[] operands =
            instruction.op() == Op.PHI
                ? Value.NO_OPERANDS
                : Arrays.stream(instruction.operands).map(this::copyOf).toArray(Value[]::new);
        if (instruction.op() == Op.PHI) {
          values.put(instruction, ir.get(variableOf(instruction)));
        } else if (instruction.op() == Op.RETURN) {
          onReturn.accept(List.of(operands));
        } else if (instruction.op().isTerminator()) {
          feedPhis(source);
          ir.terminate(
              instruction.with(operands),
              Arrays.stream(source.successors()).map(this::copyOf).toArray(Block[]::new));
        } else {
          values.put(instruction, ir.emit(instruction.with(operands)));
        }
      }
    }
  }

  private void feedPhis(Block source) {
    for (Block successor : source.successors()) {
      for (Value phi : successor.instructions().subList(0, successor.phiCount())) {
        ir.set(variableOf(phi), copyOf(phi.operand(successor.edgeFrom(source))));
      }
    }
  }

  private Variable variableOf(Value phi) {
    return phis.computeIfAbsent(phi, _ -> new Variable(phi.type()));
  }

  private Value copyOf(Value value) {
    return values.getOrDefault(value, value);
  }

  private Block copyOf(Block block) {
    return requireNonNull(blocks.get(block));
  }
}
