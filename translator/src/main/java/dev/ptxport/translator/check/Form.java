package dev.ptxport.translator.check;

import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One row of the instruction table: a family of mnemonics, and the operands that they take.
 *
 * <p>The pattern is written as in the ISA. After the opcode, {@code .a} is a fixed modifier, {@code
 * (.a|.b)} a choice, and <code>{.a|.b}</code> an optional one. Modifiers may be written in any
 * order, except that types, layouts and state spaces each keep theirs. {@link OperandRule} gives
 * the notation for operands.
 *
 * @param <L> what gives a form its meaning
 */
public final class Form<L> {
  /** A place in the pattern, for one of {@code modifiers}, which are given without their dots. */
  public record Choice(List<String> modifiers, boolean optional) {}

  /** How a written mnemonic fits the pattern. */
  record Fit(List<String> unplaced, List<Choice> unfilled) {
    int faults() {
      return unplaced.size() + unfilled.size();
    }
  }

  private record Requirement(Predicate<Mnemonic<?>> applies, int architecture) {}

  private record Prohibition(Predicate<Mnemonic<?>> applies, String reason) {}

  private final String pattern;
  private final String opcode;
  private final List<Choice> choices = new ArrayList<>();
  private final String operands;
  private final L meaning;
  private final List<Requirement> requirements = new ArrayList<>();
  private final List<Prohibition> prohibitions = new ArrayList<>();
  private int architecture;

  Form(String pattern, String operands, L meaning) {
    this.pattern = pattern;
    this.operands = operands;
    this.meaning = meaning;
    int at = nextBreak(pattern, 0);
    opcode = pattern.substring(0, at);
    while (at < pattern.length()) {
      char opener = pattern.charAt(at);
      int end =
          opener == '.'
              ? nextBreak(pattern, at + 1)
              : pattern.indexOf(opener == '{' ? '}' : ')', at) + 1;
      String listed =
          opener == '.' ? pattern.substring(at, end) : pattern.substring(at + 1, end - 1);
      choices.add(new Choice(List.of(listed.replace(".", "").split("\\|")), opener == '{'));
      at = end;
    }
  }

  /** Says that targets before {@code sm_<oldest>} lack this form. */
  public Form<L> since(int oldest) {
    architecture = oldest;
    return this;
  }

  /** Says that targets before {@code sm_<oldest>} lack each of {@code modifiers} in this form. */
  public Form<L> since(int oldest, String... modifiers) {
    return since(oldest, mnemonic -> Arrays.stream(modifiers).anyMatch(mnemonic::has));
  }

  /** Says that targets before {@code sm_<oldest>} lack the mnemonics that {@code applies} picks. */
  public Form<L> since(int oldest, Predicate<Mnemonic<?>> applies) {
    requirements.add(new Requirement(applies, oldest));
    return this;
  }

  /** Rules out the mixes of modifiers that {@code applies} picks, though they fit the pattern. */
  public Form<L> forbid(Predicate<Mnemonic<?>> applies, String reason) {
    prohibitions.add(new Prohibition(applies, reason));
    return this;
  }

  public String pattern() {
    return pattern;
  }

  public String opcode() {
    return opcode;
  }

  public List<Choice> choices() {
    return choices;
  }

  public String operands() {
    return operands;
  }

  public L meaning() {
    return meaning;
  }

  public int architecture() {
    return architecture;
  }

  /** The oldest target that has {@code mnemonic}. */
  int architecture(Mnemonic<L> mnemonic) {
    return requirements.stream()
        .filter(each -> each.applies().test(mnemonic))
        .mapToInt(Requirement::architecture)
        .reduce(architecture, Math::max);
  }

  /** Why {@code mnemonic} is ruled out, if it is. */
  Optional<String> objection(Mnemonic<L> mnemonic) {
    return prohibitions.stream()
        .filter(each -> each.applies().test(mnemonic))
        .map(Prohibition::reason)
        .findFirst();
  }

  Fit fit(List<String> written) {
    var filled = new BitSet();
    List<String> unplaced = new ArrayList<>();
    int[] earliest = new int[4];
    for (String modifier : written) {
      int sequence = sequenceOf(modifier);
      int at = sequence == 0 ? 0 : earliest[sequence];
      while (at < choices.size()
          && (filled.get(at) || !choices.get(at).modifiers().contains(modifier))) {
        at++;
      }
      if (at == choices.size()) {
        unplaced.add(modifier);
      } else {
        filled.set(at);
        earliest[sequence] = at;
      }
    }
    List<Choice> unfilled =
        IntStream.range(0, choices.size())
            .filter(at -> !filled.get(at) && !choices.get(at).optional())
            .mapToObj(choices::get)
            .toList();
    return new Fit(unplaced, unfilled);
  }

  /** Modifiers of one sequence other than 0 must keep their order. */
  private static int sequenceOf(String modifier) {
    if (PtxType.named(modifier) != null) {
      return 1;
    }
    return StateSpace.named(modifier) != null
        ? 2
        : modifier.equals("row") || modifier.equals("col") ? 3 : 0;
  }

  private static int nextBreak(String pattern, int from) {
    int at = from;
    while (at < pattern.length() && ".({".indexOf(pattern.charAt(at)) < 0) {
      at++;
    }
    return at;
  }
}
