package dev.ptxport.translator.check;

import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.List;
import java.util.Objects;

/** An opcode with its modifiers, matched to a form. Modifiers are given without their dots. */
public final class Mnemonic<L> {
  private final String text;
  private final Form<L> form;
  private final List<String> modifiers;

  private final List<PtxType> types;
  private final StateSpace space;
  private final List<OperandRule> rules;
  private final int fewestOperands;
  private final int architecture;

  Mnemonic(String text, Form<L> form, List<String> modifiers) {
    this.text = text;
    this.form = form;
    this.modifiers = modifiers.stream().map(String::intern).toList();

    this.types = modifiers.stream().map(PtxType::named).filter(Objects::nonNull).toList();
    this.space =
        modifiers.stream()
            .map(StateSpace::named)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(StateSpace.GENERIC);
    int lanes = has("v2") ? 2 : has("v4") ? 4 : has("v8") ? 8 : OperandRule.SCALAR;
    this.rules = OperandRule.parseAll(form.operands(), types, space, lanes);
    this.fewestOperands = (int) rules.stream().filter(rule -> !rule.optional()).count();
    this.architecture = form.architecture(this);
  }

  public Form<L> form() {
    return form;
  }

  public boolean has(String modifier) {
    // There are few, and each is interned like the literals that ask for it.
    for (int i = 0; i < modifiers.size(); i++) {
      if (modifiers.get(i).equals(modifier)) {
        return true;
      }
    }
    return false;
  }

  /** In the order written. */
  public List<String> modifiers() {
    return modifiers;
  }

  public List<PtxType> types() {
    return types;
  }

  /** The first state space among the modifiers. */
  public StateSpace space() {
    return space;
  }

  public List<OperandRule> rules() {
    return rules;
  }

  /** The oldest target that has it. */
  int architecture() {
    return architecture;
  }

  int fewestOperands() {
    return fewestOperands;
  }

  @Override
  public String toString() {
    return text;
  }
}
