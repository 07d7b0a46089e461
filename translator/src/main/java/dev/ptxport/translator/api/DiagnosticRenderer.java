package dev.ptxport.translator.api;

import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;

/** Shows diagnostics as compilers do: {@code file:line:column}, the source line and a caret. */
public final class DiagnosticRenderer {
  private static final int WIDEST_EXCERPT = 160;
  private static final int CONTEXT_BEFORE = 60;
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String YELLOW = "1;33";
  private static final String CYAN = "1;36";

  private final boolean coloured;
  private final StringBuilder text = new StringBuilder();

  private DiagnosticRenderer(boolean coloured) {
    this.coloured = coloured;
  }

  /** Renders {@code diagnostics}, which are in source order; {@code coloured} adds ANSI codes. */
  public static String render(
      String fileName, byte[] source, List<Diagnostic> diagnostics, boolean coloured) {
    var renderer = new DiagnosticRenderer(coloured);
    Iterator<String> lines = new String(source, StandardCharsets.UTF_8).lines().iterator();
    String line = "";
    int number = 0;
    for (Diagnostic diagnostic : diagnostics) {
      for (; number < diagnostic.line(); number++) {
        line = lines.hasNext() ? lines.next() : "";
      }
      renderer.append(fileName, diagnostic, number == 1 ? line.replaceFirst("^\uFEFF", "") : line);
    }
    return renderer.text.toString();
  }

  private void append(String fileName, Diagnostic diagnostic, String line) {
    String colour = diagnostic.severity() == Diagnostic.Severity.ERROR ? RED : YELLOW;
    paint(BOLD, printable(fileName) + ":" + diagnostic.line() + ":" + diagnostic.column() + ": ");
    paint(colour, diagnostic.severity() + ": ");
    paint(BOLD, printable(diagnostic.message()));
    text.append(" [").append(diagnostic.code()).append("]\n");

    int skipped =
        diagnostic.column() > WIDEST_EXCERPT - CONTEXT_BEFORE / 2
            ? diagnostic.column() - CONTEXT_BEFORE
            : 0;
    int[] shown = line.codePoints().skip(skipped).limit(WIDEST_EXCERPT).toArray();
    int start = diagnostic.column() - 1 - skipped;
    int end =
        diagnostic.endLine() == diagnostic.line()
            ? diagnostic.endColumn() - 1 - skipped
            : shown.length;
    String gutter = " %4d | ".formatted(diagnostic.line());
    String margin = " ".repeat(gutter.length() - 2);
    paint(CYAN, gutter);
    text.append(printable(new String(shown, 0, shown.length))).append('\n');
    paint(CYAN, margin + "| ");
    text.append(" ".repeat(start));
    paint(colour, "^" + "~".repeat(Math.max(0, Math.min(end, shown.length) - start - 1)));
    text.append('\n');
    if (diagnostic.help() != null) {
      paint(CYAN, margin + "= help: ");
      text.append(printable(diagnostic.help())).append('\n');
    }
  }

  private void paint(String colour, String part) {
    text.append(coloured ? "\u001b[" + colour + "m" + part + "\u001b[0m" : part);
  }

  /** One column for each code point, and nothing that a terminal would obey. */
  private static String printable(String raw) {
    return raw.replace('\t', ' ').replaceAll("[\\p{Cc}\\p{Cf}]", "\uFFFD");
  }
}
