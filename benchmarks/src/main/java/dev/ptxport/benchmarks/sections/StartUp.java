package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;

import dev.ptxport.benchmarks.harness.Command;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the first user waits for. */
final class StartUp {
  private StartUp() {}

  static void measure(Lab lab, Table table) throws Exception {
    table.row("What", "Time");
    byte[] small = Twin.small();
    long start = System.nanoTime();
    try (var service = Service.start(lab.serve())) {
      table.row("`ptxport serve`, until it is ready", time((System.nanoTime() - start) / 1e9));
      Timing.Measurement request = Timing.of(() -> service.translate(small));
      table.row("Its first request, of " + size(small.length), time(request.take()));
      table.row("The median of the next second's", time(medianOver(lab, 1, request)));
    }

    Path file = lab.newFile(".ptx", small);
    Path large = lab.newFile(".ptx", Twin.copies(lab.effort().megabytes(1)).ptx());
    for (Path module : List.of(file, large)) {
      Command compile = Command.ptxport().with("compile", module);
      table.row(
          "`ptxport compile` of " + size((double) Files.size(module)),
          time(medianOver(lab, 2, Timing.of(compile::run))));
    }
    Command ptxas = Compilers.ptxas(file);
    table.row(
        "`ptxas -O0` of " + size(small.length), time(medianOver(lab, 1, Timing.of(ptxas::run))));
  }

  private static double medianOver(Lab lab, int seconds, Timing.Measurement measurement)
      throws Exception {
    return Timing.repeat(lab.effort().seconds(seconds), measurement).median();
  }
}
