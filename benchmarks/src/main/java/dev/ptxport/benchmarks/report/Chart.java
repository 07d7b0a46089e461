package dev.ptxport.benchmarks.report;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Draws speed ratios as bars that start at the peer's speed, on a logarithmic scale. */
public final class Chart {
  private static final int WIDTH = 760;
  private static final int ROW = 20;
  private static final int MARGIN = 16;

  /** The bars' ends stay between these, which leaves room for labels and figures. */
  private static final int LEFT = 300;

  private static final int RIGHT = WIDTH - 70;

  private final StringBuilder shapes = new StringBuilder();
  private final double least;
  private final double most;
  private int top = MARGIN;

  private Chart(DoubleSummaryStatistics ratios) {
    least = Math.min(ratios.getMin(), 0.5);
    most = Math.max(ratios.getMax(), 2);
  }

  /** An SVG document, if any of the tables has a ratio to show. */
  public static Optional<String> of(List<Table> tables) {
    List<Table> charted = tables.stream().filter(table -> !table.bars().isEmpty()).toList();
    if (charted.isEmpty()) {
      return Optional.empty();
    }
    var chart =
        new Chart(
            charted.stream()
                .flatMap(table -> table.bars().stream())
                .mapToDouble(Table.Bar::ratio)
                .summaryStatistics());
    charted.forEach(chart::draw);
    return Optional.of(chart.document());
  }

  private void draw(Table table) {
    text(MARGIN, "font-weight=\"bold\"", table.title());
    top += ROW;
    int origin = x(1);
    rectangle(origin, top, 1, table.bars().size() * ROW, "#57606a");
    for (Table.Bar bar : table.bars()) {
      int end = x(bar.ratio());
      String colour = bar.ratio() < 1 ? "#d9822b" : "#2b7bb9";
      rectangle(Math.min(origin, end), top + 3, Math.abs(end - origin), ROW - 6, colour);
      text(2 * MARGIN, "", bar.label());
      text(Math.max(origin, end) + 6, "", Units.ratio(bar.ratio()));
      top += ROW;
    }
    top += ROW / 2;
  }

  private String document() {
    text(MARGIN, "fill=\"#57606a\"", "Speed as a multiple of the peer's, on a logarithmic scale.");
    return """
    <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
    font-family="sans-serif" font-size="13" fill="#1f2328" role="img">
    <title>The speed of ptxport beside its peers</title>
    <rect width="%1$d" height="%2$d" fill="#fff"/>
    %3$s</svg>
    """
        .formatted(WIDTH, top + ROW + MARGIN, shapes);
  }

  private int x(double ratio) {
    return LEFT + (int) ((RIGHT - LEFT) * Math.log(ratio / least) / Math.log(most / least));
  }

  private void text(int x, String style, String text) {
    shapes.append(
        "<text x=\"%d\" y=\"%d\" %s>%s</text>%n"
            .formatted(x, top + 14, style, text.replace("&", "&amp;").replace("<", "&lt;")));
  }

  private void rectangle(int x, int y, int width, int height, String colour) {
    shapes.append(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>%n"
            .formatted(x, y, width, height, colour));
  }
}
