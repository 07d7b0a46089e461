package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.ratio;
import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;

import dev.ptxport.benchmarks.harness.Command;
import dev.ptxport.benchmarks.harness.Effort;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Shape;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Services that are short of cores or of memory. */
final class Resources {
  private static final Pattern FIRST_ALLOWED_CORE = Pattern.compile("Cpus_allowed_list:\\s*(\\d+)");
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private Resources() {}

  static void cores(Lab lab, Table table) throws Exception {
    table.row("Work", "One core", CORES + " cores", "Speed");
    Effort effort = lab.effort();
    Command pinned = lab.serve().under(Command.of("taskset").with("-c", firstCore()));
    Service all = lab.service();
    try (var one = Service.start(pinned)) {
      one.warmUp(effort);
      byte[] large = Twin.copies(effort.megabytes(10)).ptx();
      byte[] medium = Twin.copies(effort.megabytes(1)).ptx();
      for (Load load : List.of(new Load(1, 1, large), new Load(CORES, 5, medium))) {
        Timing.Pair times =
            Timing.alternate(effort.rounds() + 1, load.timeOn(all), load.timeOn(one));
        double fast = times.ours().min();
        double slow = times.peer().min();
        table.row(load.description(), time(slow), time(fast), ratio(slow / fast));
      }
    }
  }

  static void heap(Lab lab, Table table) throws Exception {
    table.row("Module", "Size", "Time");
    int bytes = lab.effort().megabytes(64);
    try (var service = Service.start(lab.serve().withVariable("PTXPORT_JAVA_OPTIONS", "-Xmx1g"))) {
      translateOnce(service, table, "twins", Twin.copies(bytes).ptx());
      for (Shape shape : List.of(Shape.DEBUG_BUILD, Shape.HUGE_INITIALISER, Shape.HUGE_FUNCTION)) {
        translateOnce(service, table, shape.toString(), shape.generate(bytes));
      }
    }
  }

  private static void translateOnce(Service service, Table table, String name, byte[] module)
      throws Exception {
    try {
      table.row(name, size(module.length), time(Timing.seconds(() -> service.translate(module))));
    } catch (IOException e) {
      table.row(name, size(module.length), "Failed");
      table.note("%s: `%s`".formatted(name, e.getMessage()));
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
