package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;

import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Samples;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import java.time.Duration;
import java.util.ArrayList;

/** How long one small request waits, on an idle node and on a busy one. */
final class Latency {
  /** Spreads the hits over the time, which a loop with no pause would spend on the fastest. */
  private static final Duration BETWEEN_HITS = Duration.ofMillis(2);

  private Latency() {}

  static void measure(Lab lab, Table table) throws Exception {
    table.row("Request", "Median", "99th percentile");
    Service service = lab.service();
    byte[] small = Twin.small();
    Duration time = lab.effort().seconds(3);
    Timing.Measurement uncached = Timing.of(() -> service.translate(small));
    // On two cores the JIT compiler needs this long to finish with the path of a small request.
    Timing.repeat(lab.effort().seconds(20), uncached);
    row(table, "An uncached kernel of " + size(small.length), Timing.repeat(time, uncached));

    String artifact = service.store(small);
    Timing.Measurement hit =
        () -> {
          Thread.sleep(BETWEEN_HITS);
          return Timing.seconds(() -> service.address().get(artifact));
        };
    row(table, "A hit", Timing.repeat(time.dividedBy(2), hit));

    byte[] large = Twin.copies(lab.effort().megabytes(1)).ptx();
    int uploaders = 2 * Runtime.getRuntime().availableProcessors();
    var clients = new ArrayList<Timing.Work>();
    for (int i = 0; i < uploaders; i++) {
      clients.add(() -> Timing.repeat(time, Timing.of(() -> service.translate(large))));
    }
    String busy =
        "A hit, while %d clients translate %s each".formatted(uploaders, size(large.length));
    clients.add(() -> row(table, busy, Timing.repeat(time, hit)));
    Timing.together(clients);
  }

  private static void row(Table table, String request, Samples seconds) {
    table.row(request, time(seconds.median()), time(seconds.percentile(99)));
  }
}
