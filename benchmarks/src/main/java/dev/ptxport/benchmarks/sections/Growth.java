package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.ratio;
import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.management.ThreadMXBean;
import dev.ptxport.benchmarks.harness.Effort;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Samples;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Shape;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** The library's time and allocation for each {@link Shape}, at one size and at ten times that. */
final class Growth {
  private static final Duration DEADLINE = Duration.ofSeconds(10);
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** The least that a translation took. */
  private record Cost(int inputBytes, double seconds, double allocatedBytes) {}

  private Growth() {}

  static void measure(Lab lab, Table table) throws Exception {
    Effort effort = lab.effort();
    String less = size(effort.megabytes(1) / 2.0);
    String more = size(effort.megabytes(5));
    table.row("Shape", less, more, "Time grows", "Allocated for " + more, "Allocation grows");
    // Without this the first shape's figures would be the JIT compiler's.
    cost(Twin.copies(effort.megabytes(1)).ptx(), effort.seconds(15));
    for (Shape shape : Shape.values()) {
      try {
        Cost large = cost(shape.generate(effort.megabytes(5)), effort.seconds(2));
        Cost small = cost(shape.generate(effort.megabytes(1) / 2), effort.seconds(1).dividedBy(2));
        double toTenfold = 10.0 * small.inputBytes / large.inputBytes;
        table.row(
            shape.toString(),
            time(small.seconds),
            time(large.seconds),
            ratio(large.seconds / small.seconds * toTenfold),
            size(large.allocatedBytes),
            ratio(large.allocatedBytes / small.allocatedBytes * toTenfold));
      } catch (TimeoutException e) {
        table.row(shape.toString(), "", "Over " + time((double) DEADLINE.toSeconds()), "", "", "");
      } catch (ExecutionException e) {
        table.row(shape.toString(), "", "Failed", "", "", "");
        table.note("%s: `%s`".formatted(shape, e.getCause()));
      }
    }
  }

  private static Cost cost(byte[] module, Duration time) throws Exception {
    var allocated = new Samples();
    Samples seconds =
        Timing.repeat(
            time,
            () -> {
              long before = THREADS.getTotalThreadAllocatedBytes();
              double taken = translateWithinDeadline(module);
              allocated.add((double) (THREADS.getTotalThreadAllocatedBytes() - before));
              return taken;
            });
    return new Cost(module.length, seconds.min(), allocated.median());
  }

  private static double translateWithinDeadline(byte[] module) throws Exception {
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<Double> seconds = thread.submit(() -> Timing.seconds(() -> translate(module)));
      try {
        return seconds.get(DEADLINE.toSeconds(), SECONDS);
      } finally {
        seconds.cancel(true);
      }
    }
  }

  private static void translate(byte[] module) {
    if (new Translator().translate(module, Options.DEFAULT) instanceof Translation.Failure failed) {
      throw new IllegalArgumentException(failed.diagnostics().getFirst().message());
    }
  }
}
