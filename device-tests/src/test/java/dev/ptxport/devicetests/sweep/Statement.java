package dev.ptxport.devicetests.sweep;

import dev.ptxport.translator.check.Form;
import dev.ptxport.translator.check.OperandRule;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One instruction, in the names that {@link Listing} declares. */
public record Statement(String opcode, List<String> modifiers, List<String> operands) {

  /** What the operands of {@code form} may be when it has {@code modifiers}. */
  static List<OperandRule> rules(Form<?> form, List<String> modifiers) {
    List<PtxType> types = modifiers.stream().map(PtxType::named).filter(Objects::nonNull).toList();
    StateSpace space =
        modifiers.stream()
            .map(StateSpace::named)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(StateSpace.GENERIC);
    int lanes =
        IntStream.of(2, 4, 8)
            .filter(count -> modifiers.contains("v" + count))
            .findFirst()
            .orElse(OperandRule.SCALAR);
    return OperandRule.parseAll(form.operands(), types, space, lanes);
  }

  /** With the plainest operands that {@code form} describes, and some of its optional ones. */
  static Statement of(Form<?> form, List<String> modifiers, int optionalOperands) {
    var names = new Names(form.opcode(), modifiers);
    List<String> operands = new ArrayList<>();
    int optionalLeft = modifiers.contains("L2::cache_hint") ? 1 : optionalOperands;
    for (OperandRule rule : rules(form, modifiers)) {
      if (!rule.optional() || optionalLeft-- > 0) {
        operands.add(names.operand(rule));
      }
    }
    return new Statement(form.opcode(), modifiers, operands);
  }

  public String mnemonic() {
    return opcode + modifiers.stream().map(each -> "." + each).collect(Collectors.joining());
  }

  public Statement withOperands(List<String> others) {
    return new Statement(opcode, modifiers, others);
  }

  @Override
  public String toString() {
    return mnemonic() + " " + String.join(", ", operands) + ";";
  }

  /** Hands out a fresh register for each use. */
  private static final class Names {
    private final String opcode;
    private final List<String> modifiers;
    private int used;

    Names(String opcode, List<String> modifiers) {
      this.opcode = opcode;
      this.modifiers = modifiers;
    }

    String operand(OperandRule rule) {
      return switch (rule.kind()) {
        case VALUE -> value(rule);
        case ADDRESS -> "[" + register(PtxType.B64) + "]";
        case IMMEDIATE -> rule.allowed().isEmpty() ? "16" : rule.allowed().getLast().toString();
        case LABEL -> Listing.LABEL;
        case ANY ->
            switch (opcode) {
              case "call" -> Listing.FUNCTION;
              case "brx" -> Listing.TARGETS;
              default -> register(PtxType.B32);
            };
      };
    }

    private String value(OperandRule rule) {
      if (rule.lanes() > 0) {
        return Stream.generate(() -> register(rule.type()))
            .limit(rule.lanes())
            .collect(Collectors.joining(", ", "{", "}"));
      }
      boolean paired =
          rule.second() != null
              && (opcode.equals("elect")
                  || modifiers.stream().anyMatch(each -> each.endsWith("x2")));
      return register(rule.type()) + (paired ? "|" + register(PtxType.PRED) : "");
    }

    private String register(PtxType type) {
      String kind = type == PtxType.PRED ? "pred" : "b" + 8 * type.bytes();
      return Listing.register(kind, used++);
    }
  }
}
