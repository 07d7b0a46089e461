package dev.ptxport.translator.lower;

import dev.ptxport.translator.check.Form;
import dev.ptxport.translator.check.InstructionTable;
import java.util.function.Consumer;

/**
 * How an instruction family fills the table. {@link Form} and {@link OperandRule} give the
 * notation.
 */
public final class Forms {
  private final InstructionTable<Meaning> table = new InstructionTable<>();

  /** An instruction that is harmless on any operands, and changes only its destinations. */
  public Form<Meaning> pure(String pattern, String operands, Consumer<Site> lowering) {
    return table.add(pattern, operands, new Meaning(Meaning.Guarding.SELECT, lowering));
  }

  /** An instruction that accesses memory, synchronises or calls. */
  public Form<Meaning> effect(String pattern, String operands, Consumer<Site> lowering) {
    return table.add(pattern, operands, new Meaning(Meaning.Guarding.BRANCH, lowering));
  }

  /** An instruction that ends a block, and deals with its guard itself. */
  public Form<Meaning> branch(String pattern, String operands, Consumer<Site> lowering) {
    return table.add(pattern, operands, new Meaning(Meaning.Guarding.OWN, lowering));
  }

  /** An instruction that the ISA allows to do nothing. */
  public Form<Meaning> hint(String pattern, String operands) {
    return pure(pattern, operands, _ -> {});
  }

  /**
   * Refuses each of {@code mnemonics}, with whatever further modifiers, as valid but unsupported.
   */
  public void refuse(String reason, String... mnemonics) {
    for (String mnemonic : mnemonics) {
      table.refuse(mnemonic, reason);
    }
  }

  public InstructionTable<Meaning> table() {
    return table;
  }
}
