package dev.ptxport.translator.check;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Every form of every instruction. Checking, lowering, hints and the coverage page all read it. It
 * is filled once, and then serves any number of threads.
 *
 * @param <L> what gives a form its meaning
 */
public final class InstructionTable<L> {
  private static final int MOST_REMEMBERED = 1 << 15;
  private static final int MOST_MODIFIERS = 32;

  /**
   * Valid PTX that is not translated: any mnemonic of the opcode that has all of {@code modifiers}.
   */
  public record Refusal(String opcode, List<String> modifiers, String reason) {
    @Override
    public String toString() {
      return opcode
          + modifiers.stream().map(modifier -> "." + modifier).collect(Collectors.joining());
    }
  }

  private record Match(Mnemonic<?> mnemonic, int operands, Header.Target target) {}

  private final Map<String, List<Form<L>>> forms = new TreeMap<>();
  private final Map<String, List<Refusal>> refusals = new TreeMap<>();
  private final Map<String, List<Mnemonic<L>>> matched = new ConcurrentHashMap<>();

  public Form<L> add(String pattern, String operands, L meaning) {
    var form = new Form<>(pattern, operands, meaning);
    forms.computeIfAbsent(form.opcode(), _ -> new ArrayList<>()).add(form);
    return form;
  }

  /** Refuses, for instance, {@code wgmma} or {@code cp.bulk}, whatever else follows. */
  public void refuse(String mnemonic, String reason) {
    List<String> parts = List.of(mnemonic.split("\\."));
    refusals
        .computeIfAbsent(parts.getFirst(), _ -> new ArrayList<>())
        .add(new Refusal(parts.getFirst(), parts.subList(1, parts.size()), reason));
  }

  /** By opcode, in alphabetical order. */
  public List<Form<L>> forms() {
    return forms.values().stream().flatMap(List::stream).toList();
  }

  public List<Refusal> refusals() {
    return refusals.values().stream().flatMap(List::stream).toList();
  }

  /** The first form that fits the instruction's modifiers and its number of operands. */
  public Mnemonic<L> match(Statement.Instruction instruction, Header.Target target) {
    int count = instruction.operands().size();
    if (instruction.mnemonic().memo instanceof Match known
        && known.operands() == count
        && known.target().equals(target)) {
      @SuppressWarnings("unchecked") // One table serves a whole module.
      var same = (Mnemonic<L>) known.mnemonic();
      return same;
    }
    List<Mnemonic<L>> candidates =
        candidates(instruction.mnemonic().text(), instruction.mnemonicSpan(), target);
    for (Mnemonic<L> candidate : candidates) {
      if (count >= candidate.fewestOperands() && count <= candidate.rules().size()) {
        if (target.architecture() < candidate.architecture()) {
          throw new Problem(
                  Code.NEEDS_NEWER_TARGET,
                  instruction.mnemonicSpan(),
                  "`{}` needs `.target sm_{}` or later",
                  candidate,
                  candidate.architecture())
              .help("this module is for sm_{}", target.architecture());
        }
        if (target.mapsDoubles() && candidate.has("f64")) {
          throw new Problem(
                  Code.UNSUPPORTED_FEATURE,
                  instruction.mnemonicSpan(),
                  "`.f64` under `map_f64_to_f32` is not supported")
              .help("build for sm_13 or later");
        }
        instruction.mnemonic().memo = new Match(candidate, count, target);
        return candidate;
      }
    }
    List<Integer> counts =
        candidates.stream()
            .flatMap(
                each -> IntStream.rangeClosed(each.fewestOperands(), each.rules().size()).boxed())
            .distinct()
            .sorted()
            .toList();
    var problem =
        new Problem(
            Code.OPERAND_COUNT,
            instruction,
            "`{}` takes {} {}, found {}",
            instruction.mnemonic(),
            Problem.oneOf(counts),
            counts.equals(List.of(1)) ? "operand" : "operands",
            count);
    List<OperandRule> rules = candidates.getFirst().rules();
    throw rules.isEmpty() || rules.getFirst().kind() == OperandRule.Kind.ANY
        ? problem
        : problem.help(
            "its operands are: {}",
            rules.stream().map(OperandRule::describe).collect(Collectors.joining(", ")));
  }

  /** The forms that fit a mnemonic, of which there is at least one. */
  public List<Mnemonic<L>> candidates(String text, Span span, Header.Target target) {
    List<Mnemonic<L>> known = matched.get(text);
    if (known != null) {
      return known;
    }
    List<String> parts = List.of(text.split("\\.", MOST_MODIFIERS));
    String opcode = parts.getFirst();
    List<String> modifiers = parts.subList(1, parts.size());
    for (Refusal refusal : refusals.getOrDefault(opcode, List.of())) {
      if (modifiers.containsAll(refusal.modifiers())) {
        throw new Problem(Code.UNSUPPORTED_INSTRUCTION, span, "`{}` is not supported", text)
            .help(refusal.reason())
            .about(opcode);
      }
    }
    List<Form<L>> ofOpcode = forms.getOrDefault(opcode, List.of());
    List<Mnemonic<L>> fitting =
        ofOpcode.stream()
            .filter(form -> form.fit(modifiers).faults() == 0)
            .map(form -> new Mnemonic<>(text, form, modifiers))
            .toList();
    if (fitting.isEmpty()) {
      Problem mistake =
          ofOpcode.isEmpty()
              ? unknownOpcode(opcode, span)
              : new ModifierMistakes(opcode, modifiers, span, ofOpcode).explain();
      if (target.isNewerThanKnown() && mistake.helpText() == null) {
        throw new Problem(
            Code.UNSUPPORTED_INSTRUCTION,
            span,
            "`{}` is not in PTX 9.0, the newest ISA that is supported",
            text);
      }
      throw mistake;
    }
    Optional<String> objection = fitting.getFirst().form().objection(fitting.getFirst());
    if (objection.isPresent()) {
      throw new Problem(Code.BAD_MODIFIER, span, "the modifiers of `{}` do not go together", text)
          .help(objection.get());
    }
    if (matched.size() < MOST_REMEMBERED) {
      matched.put(text, fitting);
    }
    return fitting;
  }

  private Problem unknownOpcode(String opcode, Span span) {
    List<String> opcodes =
        Stream.concat(forms.keySet().stream(), refusals.keySet().stream()).toList();
    return new Problem(
            Code.UNKNOWN_INSTRUCTION,
            Span.of(span.start(), span.start() + opcode.length()),
            "there is no instruction `{}`",
            opcode)
        .suggesting(opcode, opcodes);
  }
}
