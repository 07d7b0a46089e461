package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;

import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Shape;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import java.io.IOException;
import java.util.List;

/** Modules of 64 MB, in a service whose heap is 1 GB. */
final class Heap {
  private Heap() {}

  static void measure(Lab lab, Table table) throws Exception {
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
}
