package dev.ptxport.translator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Matches patterns against the lines of one function's text form.
 *
 * <p>A pattern is whole words of a line, with {@code *} for any text. {@code %name} stands for a
 * value and {@code ^name} for a block: any one at first, and the same one from then on.
 */
final class Expectations {
  private static final Pattern PART = Pattern.compile("[%^][a-z]\\w*|\\*|[^%^*]+|.");

  private final List<String> lines;
  private final Map<String, String> bound = new HashMap<>();
  private int next;

  Expectations(String text) {
    lines = text.lines().toList();
  }

  /** Some line after the last one found must match. */
  void find(String pattern) {
    Map<String, String> groups = new HashMap<>();
    Pattern regex = compile(pattern, groups);
    while (next < lines.size()) {
      Matcher match = regex.matcher(lines.get(next++));
      if (match.find()) {
        groups.forEach((name, group) -> bound.put(name, match.group(group)));
        return;
      }
    }
    throw new AssertionError("no further line has `%s` in%n%s".formatted(pattern, text()));
  }

  /** So many lines of the whole function must match. */
  void count(String pattern, int times) {
    assertThat(lines.stream().filter(compile(pattern, new HashMap<>()).asPredicate()).count())
        .as("lines with `%s` in%n%s", pattern, text())
        .isEqualTo(times);
  }

  private Pattern compile(String pattern, Map<String, String> groups) {
    var regex = new StringBuilder("(?<!\\w)");
    for (Matcher parts = PART.matcher(pattern); parts.find(); ) {
      String part = parts.group();
      if (part.equals("*")) {
        regex.append(".*");
      } else if (!part.matches("[%^]\\w+")) {
        regex.append(Pattern.quote(part));
      } else if (bound.containsKey(part)) {
        regex.append(bound.get(part));
      } else if (groups.containsKey(part)) {
        regex.append("\\k<%s>".formatted(groups.get(part)));
      } else {
        groups.put(part, "g" + groups.size());
        regex.append("(?<%s>%s\\d+)".formatted(groups.get(part), part.startsWith("%") ? "%" : "b"));
      }
    }
    return Pattern.compile(regex + "(?!\\w)");
  }

  private String text() {
    return String.join("\n", lines);
  }
}
