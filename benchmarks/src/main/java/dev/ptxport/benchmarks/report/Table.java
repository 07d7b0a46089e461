package dev.ptxport.benchmarks.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One section's results. */
public final class Table {
  /** A speed as a multiple of a peer's, for the chart. */
  record Bar(String label, double ratio) {}

  private final String title;
  private final List<List<String>> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Bar> bars = new ArrayList<>();

  public Table(String title) {
    this.title = title;
  }

  /** The first row is the header. */
  public void row(String... cells) {
    rows.add(List.of(cells));
  }

  public void note(String sentence) {
    notes.add(sentence);
  }

  /** Puts a speed ratio in the chart, and returns it as a cell. */
  public String charted(String label, double ratio) {
    bars.add(new Bar(label, ratio));
    return Units.ratio(ratio);
  }

  public String markdown() {
    var text = new StringBuilder("## " + title + "\n\n");
    if (rows.size() > 1) {
      text.append(line(rows.getFirst()))
          .append(line(Collections.nCopies(rows.getFirst().size(), "---")));
      rows.stream().skip(1).forEach(row -> text.append(line(row)));
      text.append('\n');
    }
    notes.forEach(note -> text.append(note).append("\n\n"));
    return text.toString();
  }

  String title() {
    return title;
  }

  List<Bar> bars() {
    return bars;
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
