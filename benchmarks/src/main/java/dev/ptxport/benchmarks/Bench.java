package dev.ptxport.benchmarks;

import static dev.ptxport.benchmarks.report.Units.time;

import dev.ptxport.benchmarks.harness.Effort;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.MissingToolException;
import dev.ptxport.benchmarks.report.Chart;
import dev.ptxport.benchmarks.report.Table;
import dev.ptxport.benchmarks.sections.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Takes {@code [--smoke] [SECTION...]}, in the repository's root. It prints each section's table,
 * and leaves them and a chart in {@code benchmarks/target}, named for the sections.
 */
public final class Bench {
  private static final Path RESULTS = Path.of("benchmarks/target");

  private Bench() {}

  public static void main(String[] args) throws IOException {
    var names = new ArrayList<>(List.of(args));
    Effort effort = names.remove("--smoke") ? Effort.SMOKE : Effort.FULL;
    List<String> known = Section.ALL.stream().map(Section::name).toList();
    if (!known.containsAll(names)) {
      names.removeAll(known);
      System.err.printf("unknown sections %s; the sections are %s%n", names, known);
      System.exit(2);
    }
    // No server outlives a run that is interrupted.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));

    var tables = new ArrayList<Table>();
    boolean failed = false;
    try (var lab = new Lab(effort)) {
      for (Section section : Section.ALL) {
        if (names.isEmpty() || names.contains(section.name())) {
          var table = new Table(section.title());
          failed |= !measure(section, lab, table);
          tables.add(table);
          System.out.print(table.markdown());
        }
      }
    }
    String name = names.isEmpty() ? "performance" : String.join("+", names);
    write(effort == Effort.SMOKE ? "smoke-" + name : name, tables);
    System.exit(failed ? 1 : 0);
  }

  /** Returns false if the section failed, which stops no other. */
  private static boolean measure(Section section, Lab lab, Table table) {
    long start = System.nanoTime();
    try {
      section.body().measure(lab, table);
      return true;
    } catch (MissingToolException e) {
      table.note("Skipped: " + e.getMessage() + ".");
      return true;
    } catch (Exception e) {
      table.note("Failed: " + e);
      return false;
    } finally {
      System.err.println(section.name() + " took " + time((System.nanoTime() - start) / 1e9));
    }
  }

  private static void write(String name, List<Table> tables) throws IOException {
    String markdown = tables.stream().map(Table::markdown).collect(Collectors.joining());
    System.err.println(Files.writeString(RESULTS.resolve(name + ".md"), markdown));
    Optional<String> chart = Chart.of(tables);
    if (chart.isPresent()) {
      System.err.println(Files.writeString(RESULTS.resolve(name + ".svg"), chart.get()));
    }
  }
}
