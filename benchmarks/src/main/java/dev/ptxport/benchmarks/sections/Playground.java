package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Page;
import dev.ptxport.benchmarks.harness.Chromium;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Samples;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** From a keystroke in a real browser to the frame that shows its translation. */
final class Playground {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** Each keystroke lengthens this kernel's name, which changes both ends of the assembly. */
  private static final String BEFORE_CURSOR = "\n.entry typed";

  private static final String AFTER_CURSOR = "() { ret; }";

  /** Leaves a promise of the milliseconds from the next key to the paint after its outcome. */
  private static final String STOPWATCH =
      """
      () => {
        window.stopwatch = new Promise((resolve) => {
          addEventListener("keydown", (key) => {
            const status = document.getElementById("status");
            const stop = () => resolve(performance.now() - key.timeStamp);
            new MutationObserver((_, observer) => {
              if (status.dataset.state !== "working") {
                observer.disconnect();
                requestAnimationFrame(() => setTimeout(stop));
              }
            }).observe(status, { attributes: true });
          }, { once: true, capture: true });
        });
      }
      """;

  private Playground() {}

  static void measure(Lab lab, Table table) throws Exception {
    table.row("Source", "Median", "Slowest");
    try (var chromium = new Chromium()) {
      for (byte[] module : List.of(Twin.small(), Twin.copies(lab.effort().megabytes(1)).ptx())) {
        Page page = chromium.newWindow(PATIENCE).newPage();
        open(page, lab, module);
        Timing.repeat(lab.effort().seconds(3), () -> keystroke(page));
        Samples seconds = Timing.repeat(lab.effort().seconds(5), () -> keystroke(page));
        table.row(size(module.length), time(seconds.median()), time(seconds.max()));
        page.context().close();
      }
    }
  }

  private static void open(Page page, Lab lab, byte[] module) throws Exception {
    String source = new String(module, UTF_8) + BEFORE_CURSOR + AFTER_CURSOR;
    Path file = lab.newFile(".ptx", source.getBytes(UTF_8));
    page.navigate(lab.service().address().url("/"));
    page.waitForSelector("#status[data-state=succeeded]");
    page.setInputFiles("#file", file);
    page.getByText(String.valueOf(file.getFileName())).waitFor();
    page.waitForSelector("#status[data-state=succeeded]");
    page.getByLabel("PTX source").press("Control+End");
    AFTER_CURSOR.chars().forEach(_ -> page.keyboard().press("ArrowLeft"));
  }

  private static double keystroke(Page page) throws IOException {
    page.evaluate(STOPWATCH);
    page.keyboard().press("x");
    var milliseconds = (Number) requireNonNull(page.evaluate("window.stopwatch"));
    String status = page.locator("#status").innerText();
    if (!status.contains("cache miss")) {
      throw new IOException("a keystroke ended in: " + status);
    }
    return milliseconds.doubleValue() / 1e3;
  }
}
