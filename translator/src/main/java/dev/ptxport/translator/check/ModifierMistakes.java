package dev.ptxport.translator.check;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Explains why a mnemonic fits no form of its opcode, from the forms that it comes closest to. */
final class ModifierMistakes {
  private static final int MOST_LISTED = 16;

  private final String opcode;
  private final List<String> written;
  private final Span span;
  private final Set<String> known = new LinkedHashSet<>();
  private final List<Form.Fit> closest;

  ModifierMistakes(String opcode, List<String> written, Span span, List<? extends Form<?>> forms) {
    this.opcode = opcode;
    this.written = written;
    this.span = span;
    forms.forEach(form -> form.choices().forEach(choice -> known.addAll(choice.modifiers())));
    List<Form.Fit> fits = forms.stream().map(form -> form.fit(written)).toList();
    int least = fits.stream().mapToInt(ModifierMistakes::distance).min().orElseThrow();
    closest = fits.stream().filter(fit -> distance(fit) == least).toList();
  }

  /** The types that were written are the least likely part to be wrong. */
  private static int distance(Form.Fit fit) {
    return 2 * fit.unfilled().size()
        + fit.unplaced().stream()
            .mapToInt(modifier -> PtxType.named(modifier) != null ? 6 : 3)
            .sum();
  }

  Problem explain() {
    Optional<String> foreign =
        written.stream().filter(modifier -> !known.contains(modifier)).findFirst();
    if (foreign.isPresent()) {
      return unknownModifier(foreign.get());
    }
    List<String> unplaced = closest.getFirst().unplaced();
    if (unplaced.isEmpty()) {
      return new Problem(Code.BAD_MODIFIER, span, "`{}` needs {}", spelled(written), wanted());
    }
    String extra = unplaced.getFirst();
    List<String> others = new ArrayList<>(written);
    others.remove(others.lastIndexOf(extra));
    var problem =
        new Problem(
            Code.BAD_MODIFIER,
            spanOf(extra),
            others.contains(extra) ? "`{}` already has `.{}`" : "`{}` does not take `.{}`",
            spelled(others),
            extra);
    return wanted().isEmpty() ? problem.help("remove it") : problem.help("it needs {}", wanted());
  }

  private Problem unknownModifier(String modifier) {
    if (PtxType.named(modifier) != null && !wanted().isEmpty()) {
      return new Problem(
              Code.BAD_MODIFIER,
              spanOf(modifier),
              "`{}` does not take the type `.{}`",
              opcode,
              modifier)
          .help("it takes {}", wanted());
    }
    List<String> spaces =
        dotted(
            known.stream().filter(each -> !each.contains("::") && StateSpace.named(each) != null));
    if (StateSpace.named(modifier) != null && !spaces.isEmpty()) {
      return new Problem(
              Code.BAD_MODIFIER,
              spanOf(modifier),
              "`{}` does not work on `.{}` memory",
              opcode,
              modifier)
          .help("it takes {}", Problem.oneOf(spaces));
    }
    return new Problem(
            Code.BAD_MODIFIER, spanOf(modifier), "`{}` has no modifier `.{}`", opcode, modifier)
        .suggesting("." + modifier, dotted(known.stream()));
  }

  /** What the closest forms lack. */
  private String wanted() {
    List<String> missing =
        dotted(
            closest.stream()
                .filter(fit -> !fit.unfilled().isEmpty())
                .flatMap(fit -> fit.unfilled().getFirst().modifiers().stream())
                .distinct()
                .limit(MOST_LISTED));
    return missing.isEmpty() ? "" : Problem.oneOf(missing);
  }

  private Span spanOf(String modifier) {
    int start = span.start() + spelled(written.subList(0, written.lastIndexOf(modifier))).length();
    int end = start + modifier.length() + 1;
    return end <= span.end() ? Span.of(start, end) : span;
  }

  private String spelled(List<String> modifiers) {
    return opcode + String.join("", dotted(modifiers.stream()));
  }

  private static List<String> dotted(Stream<String> modifiers) {
    return modifiers.map(modifier -> "." + modifier).toList();
  }
}
