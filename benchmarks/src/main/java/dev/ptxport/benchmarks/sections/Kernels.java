package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.time;

import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.MissingToolException;
import dev.ptxport.benchmarks.harness.Samples;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Cases;
import dev.ptxport.benchmarks.report.Table;
import dev.ptxport.benchmarks.twins.TwinRace;
import dev.ptxport.runner.json.RequestJson;
import dev.ptxport.runner.model.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Translated kernels on the OpenCL runtimes. */
final class Kernels {
  private Kernels() {}

  static void intel(Lab lab, Table table) throws Exception {
    tabulate(TwinRace.run(lab, "Intel", lab.effort().count(6)), table);
  }

  /** PoCL takes some ten times as long over a launch. */
  static void pocl(Lab lab, Table table) throws Exception {
    tabulate(TwinRace.run(lab, "Portable", lab.effort().count(2)), table);
  }

  /**
   * From sending {@code POST /executions} to its reply, with the sandbox and the driver's build.
   */
  static void roundTrip(Lab lab, Table table) throws Exception {
    table.row("Platform", "First", "Median of the next");
    if (System.getenv("OCL_ICD_VENDORS") == null && !Files.exists(Path.of("/etc/OpenCL/vendors"))) {
      throw new MissingToolException("an OpenCL runtime");
    }
    Request request = Cases.request(Cases.tiny(), 1);
    try (var service = Service.start(lab.serve().withVariable("PTXPORT_EXECUTION_MODE", "local"))) {
      JsonNode devices = JsonMapper.shared().readTree(service.address().get("/devices").body());
      for (JsonNode device : devices.required("devices")) {
        byte[] body = RequestJson.write(request.withDevice(device.required("id").asString()));
        Timing.Measurement execution =
            () -> {
              // The node replaces its warm process in the pause, as it would between users.
              Thread.sleep(lab.effort().seconds(4));
              return Timing.seconds(() -> execute(service, body));
            };
        double first = execution.take();
        var later = new Samples();
        for (int round = 0; round < lab.effort().rounds(); round++) {
          later.add(execution.take());
        }
        table.row(device.required("platform").asString(), time(first), time(later.median()));
      }
    }
  }

  private static void execute(Service service, byte[] request) throws IOException {
    String json = "application/json";
    JsonNode reply = JsonMapper.shared().readTree(service.post("/executions", json, json, request));
    if (!reply.required("status").asString().equals("succeeded")) {
      throw new IOException("the execution ended as " + reply);
    }
  }

  private static void tabulate(List<TwinRace.Outcome> outcomes, Table table) {
    table.row("Kernel", "Translated", "Twin", "Speed", "Build", "Twin's build");
    var speeds = new Samples();
    for (TwinRace.Outcome outcome : outcomes) {
      double speed = outcome.twin().kernel() / outcome.ours().kernel();
      speeds.add(speed);
      table.row(
          outcome.name(),
          time(outcome.ours().kernel()),
          time(outcome.twin().kernel()),
          table.charted(outcome.name(), speed),
          time(outcome.ours().build()),
          time(outcome.twin().build()));
    }
    String mean = "Geometric mean";
    table.row(mean, "", "", table.charted(mean, speeds.geometricMean()), "", "");
  }
}
