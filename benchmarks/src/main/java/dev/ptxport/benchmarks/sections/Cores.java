package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.ratio;
import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;

import dev.ptxport.benchmarks.harness.Command;
import dev.ptxport.benchmarks.harness.Effort;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** A service with every core against one with a single core. */
final class Cores {
  private static final Pattern FIRST_ALLOWED_CORE = Pattern.compile("Cpus_allowed_list:\\s*(\\d+)");
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private Cores() {}

  static void measure(Lab lab, Table table) throws Exception {
    table.row("Work", "One core", CORES + " cores", "Speed");
    Effort effort = lab.effort();
    List<Load> loads =
        List.of(
            new Load(1, 1, Twin.copies(effort.megabytes(10)).ptx()),
            new Load(CORES, 5, Twin.copies(effort.megabytes(1)).ptx()));
    Command sizedForOne =
        lab.serve().withVariable("PTXPORT_JAVA_OPTIONS", "-XX:ActiveProcessorCount=1");
    try (var all = Service.start(lab.serve());
        var one = Service.start(sizedForOne)) {
      for (Service service : List.of(all, one)) {
        for (Load load : loads) {
          Timing.repeat(effort.seconds(10), load.timeOn(service));
        }
      }
      pin(one);
      for (Load load : loads) {
        Timing.Pair times =
            Timing.alternate(effort.rounds() + 1, load.timeOn(all), load.timeOn(one));
        double fast = times.ours().min();
        double slow = times.peer().min();
        table.row(load.description(), time(slow), time(fast), ratio(slow / fast));
      }
    }
  }

  /** Leaves the JIT compiler out, since what it takes from the one core would flatter the ratio. */
  private static void pin(Service service) throws Exception {
    Path threads = Path.of("/proc/" + service.process().pid() + "/task");
    try (DirectoryStream<Path> all = Files.newDirectoryStream(threads)) {
      for (Path thread : all) {
        try {
          if (!Files.readString(thread.resolve("comm")).contains("Compiler")) {
            Command.of("taskset").with("-pc", firstCore(), thread.getFileName()).run();
          }
        } catch (IOException e) {
          // An idle thread may have ended meanwhile.
          if (Files.exists(thread)) {
            throw e;
          }
        }
      }
    }
  }

  private static String firstCore() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return FIRST_ALLOWED_CORE.matcher(status).results().findFirst().orElseThrow().group(1);
  }

  /** Each of the clients sends the module {@code requests} times. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Load(int clients, int requests, byte[] module) {
    String description() {
      return clients == 1
          ? "One module of " + size(module.length)
          : "%d modules of %s, %d at a time"
              .formatted(clients * requests, size(module.length), clients);
    }

    Timing.Measurement timeOn(Service service) {
      Timing.Work client =
          () -> {
            for (int i = 0; i < requests; i++) {
              service.translate(module);
            }
          };
      return Timing.of(() -> Timing.together(Collections.nCopies(clients, client)));
    }
  }
}
