package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a function's body. Nested blocks are flattened to their two ends. */
public sealed interface Statement
    permits Declaration,
        Unreadable,
        Statement.Instruction,
        Statement.Open,
        Statement.Mark,
        Statement.BranchTargets,
        Statement.CallTargets,
        Statement.Prototype {

  /** The span runs from the opcode to the last operand. */
  record Instruction(
      @Nullable Operand guard, Identifier mnemonic, List<Operand> operands, int start, int end)
      implements Statement, Span {
    public Span mnemonicSpan() {
      return Span.of(start, Math.min(end, start + mnemonic.length()));
    }
  }

  /** The start of a block. A label is known throughout its block, so they are all listed here. */
  record Open(List<Operand.Name> labels) implements Statement {}

  enum Mark implements Statement {
    /** Where the next of the innermost block's labels stands. */
    LABEL,
    CLOSE
  }

  record BranchTargets(Operand.Name name, List<Operand.Name> labels) implements Statement {}

  record CallTargets(Operand.Name name, List<Operand.Name> functions) implements Statement {}

  record Prototype(Operand.Name name, Heading heading) implements Statement {}
}
