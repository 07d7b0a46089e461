package dev.ptxport.translator.diagnostic;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error in the source. Throwing it abandons the statement at hand, and no more. */
public final class Problem extends RuntimeException implements Span {
  private static final int LONGEST_QUOTE = 200;

  private final Code code;
  private final int start;
  private final int end;
  private @Nullable String help;
  private @Nullable Span related;
  private @Nullable String opcode;

  /** Each {@code {}} in {@code message} takes one argument. */
  public Problem(Code code, Span span, String message, Object... arguments) {
    super(fill(message, arguments), null, false, false);
    this.code = code;
    this.start = span.start();
    this.end = span.end();
  }

  public Problem help(String text, Object... arguments) {
    help = fill(text, arguments);
    return this;
  }

  /** Gives help that ends by naming the line of {@code other}: "{@code text} on line 7". */
  public Problem see(Span other, String text, Object... arguments) {
    related = other;
    return help(text, arguments);
  }

  /** Suggests the candidate that {@code written} is most likely a slip for, if there is one. */
  public Problem suggesting(String written, Collection<String> candidates) {
    Spelling.closest(written, candidates)
        .ifPresent(candidate -> help("did you mean `{}`?", candidate));
    return this;
  }

  /** Names the unsupported opcode, whose repeats are folded together. */
  public Problem about(String baseMnemonic) {
    opcode = baseMnemonic;
    return this;
  }

  public Code code() {
    return code;
  }

  public String message() {
    return requireNonNull(getMessage());
  }

  public @Nullable String helpText() {
    return help;
  }

  @Nullable String helpText(LineMap lines) {
    return related == null ? help : help + " on line " + lines.line(related.start());
  }

  public @Nullable String opcode() {
    return opcode;
  }

  @Override
  public int start() {
    return start;
  }

  @Override
  public int end() {
    return end;
  }

  /** "a", "a or b", "a, b or c". */
  public static String oneOf(Collection<?> choices) {
    List<String> names = choices.stream().map(Object::toString).toList();
    return names.size() == 1
        ? names.getFirst()
        : String.join(", ", names.subList(0, names.size() - 1)) + " or " + names.getLast();
  }

  /** "1 operand", "2 operands". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static String fill(String template, Object[] arguments) {
    var text = new StringBuilder();
    int from = 0;
    for (Object argument : arguments) {
      int hole = template.indexOf("{}", from);
      String quoted = argument.toString();
      text.append(template, from, hole)
          .append(
              quoted.length() > LONGEST_QUOTE
                  ? quoted.substring(0, LONGEST_QUOTE) + "..."
                  : quoted);
      from = hole + 2;
    }
    return text.append(template, from, template.length()).toString();
  }
}
