package dev.ptxport.translator.diagnostic;

import dev.ptxport.translator.api.Diagnostic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** Collects problems in bounded memory, counting the repeats of what is unsupported. */
public final class Problems {
  /** The most diagnostics that one translation reports. */
  public static final int MOST_SHOWN = 100;

  private static final class Entry {
    Problem first;
    int count;

    Entry(Problem first) {
      this.first = first;
    }
  }

  private final Map<Object, Entry> entries = new LinkedHashMap<>();

  public void add(Problem problem) {
    add(problem, 1);
  }

  /** Adds those of {@code others} whose code passes {@code filter}. */
  public void addAll(Problems others, Predicate<Code> filter) {
    for (Entry entry : others.entries.values()) {
      if (filter.test(entry.first.code())) {
        add(entry.first, entry.count);
      }
    }
  }

  private void add(Problem problem, int count) {
    Object key =
        problem.code().isUnsupported()
            ? Objects.requireNonNullElse(problem.opcode(), problem.message())
            : problem;
    Entry entry = entries.computeIfAbsent(key, _ -> new Entry(problem));
    entry.count += count;
    if (problem.start() < entry.first.start()) {
      entry.first = problem;
    }
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Whether any says that the PTX is wrong, rather than unsupported. */
  public boolean hasInvalid() {
    return entries.values().stream().anyMatch(entry -> !entry.first.code().isUnsupported());
  }

  /** Whether looking for more would be wasted. */
  public boolean isFull() {
    return entries.size() > MOST_SHOWN;
  }

  public List<Diagnostic> toDiagnostics(LineMap lines) {
    List<Entry> sorted =
        entries.values().stream()
            .sorted(Comparator.comparingInt(entry -> entry.first.start()))
            .limit(MOST_SHOWN + 1)
            .toList();
    List<Diagnostic> diagnostics = new ArrayList<>();
    for (Entry entry : sorted) {
      Problem problem =
          diagnostics.size() < MOST_SHOWN
              ? entry.first
              : new Problem(
                  Code.TOO_MANY_ERRORS,
                  entry.first,
                  "more errors follow; only the first {} are shown",
                  MOST_SHOWN);
      String repeats =
          entry.count > 1 && problem == entry.first
              ? " (and " + Problem.count(entry.count - 1, "more use") + ")"
              : "";
      diagnostics.add(
          new Diagnostic(
              Diagnostic.Severity.ERROR,
              problem.code().toString(),
              problem.message() + repeats,
              lines.line(problem.start()),
              lines.column(problem.start()),
              lines.line(problem.end()),
              lines.column(problem.end()),
              problem.helpText(lines),
              problem.opcode()));
    }
    return diagnostics;
  }
}
