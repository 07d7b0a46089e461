package dev.ptxport.translator.check;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operand that has passed its rule, with its names resolved. */
public sealed interface Argument
    permits Register,
        Argument.Adjusted,
        Argument.Constant,
        Argument.Special,
        Argument.Location,
        Argument.FunctionAddress,
        Argument.Tuple,
        Argument.Pair,
        Argument.Sink,
        Argument.Target,
        Argument.Unchecked {

  /** {@code !p}, {@code -r}, {@code r+4} or {@code r.b0}. */
  record Adjusted(Register register, boolean negated, long addend, @Nullable String selector)
      implements Argument {}

  record Constant(long bits) implements Argument {}

  record Special(SpecialRegister register, int component) implements Argument {}

  /** In {@code space}, the address {@code variable + register * scale + displacement}. */
  record Location(
      StateSpace space,
      Binding.@Nullable Memory variable,
      @Nullable Register register,
      int scale,
      long displacement)
      implements Argument {}

  record FunctionAddress(Binding.Callee callee) implements Argument {}

  record Tuple(List<Argument> elements, PtxType type) implements Argument {}

  record Pair(Argument first, Argument second) implements Argument {}

  enum Sink implements Argument {
    SINK
  }

  record Target(Block block) implements Argument {}

  /** Left for the instruction's own code to check. */
  record Unchecked(Operand operand) implements Argument {}
}
