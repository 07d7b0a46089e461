package dev.ptxport.devicetests.sweep;

import dev.ptxport.translator.api.Translation;
import dev.ptxport.translator.check.Form;
import dev.ptxport.translator.check.Header;
import dev.ptxport.translator.check.InstructionTable;
import dev.ptxport.translator.check.OperandRule;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.instructions.InstructionSet;
import dev.ptxport.translator.syntax.PtxType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to write the forms of the instruction table, and to just miss them. */
public final class Spellings {
  /** Whether {@code -Dsweep=all} asks for the long version of the tests that take samples. */
  public static final boolean ALL = "all".equals(System.getProperty("sweep"));

  private static final InstructionTable<?> TABLE = InstructionSet.PTX.instructions();
  private static final Header.Target NEWEST = new Header.Target(90, Integer.MAX_VALUE, false);

  /** Modifiers that belong to so many instructions that any might be thought to take them. */
  private static final List<String> COMMON =
      List.of(
          "b8", "b16", "b32", "b64", "u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64", "f16",
          "f32", "f64", "pred", "sat", "ftz", "rn", "rz", "global", "shared");

  private static final List<String> STRANGE_OPERANDS =
      Stream.concat(
              Listing.REGISTER_TYPES.stream().map(type -> Listing.register(type, 127)),
              Stream.of("1", "0f3f800000", "1.5", "_", "%laneid", "[%b64_127]", "!%pred_127"))
          .toList();

  private static final Map<String, List<String>> VOCABULARY =
      TABLE.forms().stream()
          .collect(
              Collectors.groupingBy(
                  Form::opcode,
                  Collectors.flatMapping(
                      form -> form.choices().stream().flatMap(each -> each.modifiers().stream()),
                      Collectors.collectingAndThen(
                          Collectors.toCollection(() -> new LinkedHashSet<>(COMMON)),
                          List::copyOf))));

  private final Form<?> form;
  private final Random random;

  /** A form's spellings depend on nothing but its own text, and so outlast changes to others. */
  private Spellings(Form<?> form) {
    this.form = form;
    this.random = new Random((form.pattern() + form.operands()).hashCode());
  }

  public static List<Spellings> ofEveryForm() {
    return TABLE.forms().stream().map(Spellings::new).toList();
  }

  public String opcode() {
    return form.opcode();
  }

  public List<OperandRule> rules(Statement statement) {
    return Statement.rules(form, statement.modifiers());
  }

  /** Leaves out what the instruction's own code finds invalid or unsupported. */
  public static List<Statement> translatable(List<Statement> statements) {
    return statements.stream()
        .filter(each ->
            Judge.translate(Listing.plain(Listing.NEWEST, List.of(each)))
                instanceof Translation.Success)
        .toList();
  }

  /** Every combination of modifiers, or if those are more than {@code most}, a covering sample. */
  public List<Statement> fitting(int most) {
    double combinations =
        form.choices().stream()
            .mapToDouble(choice -> choice.modifiers().size() + (choice.optional() ? 1 : 0))
            .reduce(1, (a, b) -> a * b);
    Set<List<String>> found = new LinkedHashSet<>();
    for (Form.Choice choice : form.choices()) {
      choice.modifiers().forEach(modifier -> found.add(draw(choice, modifier, 0)));
    }
    found.add(draw(null, null, 0));
    while (found.size() < Math.min(combinations, most)) {
      found.add(draw(null, null, combinations <= most ? 0.5 : 0.3));
    }
    int optional = (int) form.operands().chars().filter(letter -> letter == '?').count();
    return found.stream()
        .map(each -> Statement.of(form, each, random.nextInt(optional + 1)))
        .toList();
  }

  /** Up to {@code most} statements that have one modifier more, less or different. */
  List<Statement> withWrongModifier(Statement sound, int most) {
    List<List<String>> variants = new ArrayList<>();
    List<String> modifiers = sound.modifiers();
    for (int at = 0; at < modifiers.size(); at++) {
      variants.add(spliced(modifiers, at, 1));
    }
    for (String other : VOCABULARY.get(form.opcode())) {
      if (modifiers.contains(other) && PtxType.named(other) == null) {
        continue;
      }
      boolean isType = PtxType.named(other) != null;
      if (!isType) {
        int firstType = (int) modifiers.stream().takeWhile(m -> PtxType.named(m) == null).count();
        variants.add(spliced(modifiers, firstType, 0, other));
      }
      for (int at = 0; at < modifiers.size(); at++) {
        if (isType == (PtxType.named(modifiers.get(at)) != null)) {
          variants.add(spliced(modifiers, at, 1, other));
        }
      }
    }
    return sample(variants, most).stream().map(variant -> respelled(sound, variant)).toList();
  }

  /** Up to {@code most} statements that have one operand more, less or different. */
  List<Statement> withWrongOperand(Statement sound, int most) {
    List<String> operands = sound.operands();
    List<List<String>> variants = new ArrayList<>();
    variants.add(spliced(operands, operands.size(), 0, Listing.register("b32", 127)));
    for (int at = 0; at < operands.size(); at++) {
      variants.add(spliced(operands, at, 1));
      for (String other : STRANGE_OPERANDS) {
        variants.add(spliced(operands, at, 1, other));
      }
    }
    return sample(variants, most).stream().map(sound::withOperands).toList();
  }

  <T> List<T> sample(List<T> all, int most) {
    List<T> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(most, shuffled.size()));
  }

  /** Its operands follow the new types, so that only the modifiers are in question. */
  private Statement respelled(Statement sound, List<String> modifiers) {
    var sameOperands = new Statement(form.opcode(), modifiers, sound.operands());
    try {
      Form<?> other =
          TABLE.candidates(sameOperands.mnemonic(), Span.of(0, 0), NEWEST).getFirst().form();
      return Statement.of(other, inOrder(other, modifiers), 0);
    } catch (Problem fitsNoForm) {
      boolean typesKnown =
          modifiers.size() == sound.modifiers().size() && !form.operands().contains("2T");
      return typesKnown ? Statement.of(form, modifiers, 0) : sameOperands;
    }
  }

  /** The translator takes modifiers in any order, while {@code ptxas} is particular about a few. */
  private static List<String> inOrder(Form<?> form, List<String> modifiers) {
    List<String> left = new ArrayList<>(modifiers);
    List<String> ordered = new ArrayList<>();
    for (Form.Choice choice : form.choices()) {
      left.stream()
          .filter(choice.modifiers()::contains)
          .findFirst()
          .filter(left::remove)
          .ifPresent(ordered::add);
    }
    return ordered;
  }

  private List<String> draw(Form.Choice fixed, String value, double chanceOfOptional) {
    List<String> modifiers = new ArrayList<>();
    for (Form.Choice choice : form.choices()) {
      if (choice.equals(fixed)) {
        modifiers.add(value);
      } else if (!choice.optional() || random.nextDouble() < chanceOfOptional) {
        modifiers.add(choice.modifiers().get(random.nextInt(choice.modifiers().size())));
      }
    }
    return modifiers;
  }

  private static List<String> spliced(List<String> words, int at, int removed, String... added) {
    List<String> result = new ArrayList<>(words);
    result.subList(at, at + removed).clear();
    result.addAll(at, List.of(added));
    return result;
  }
}
