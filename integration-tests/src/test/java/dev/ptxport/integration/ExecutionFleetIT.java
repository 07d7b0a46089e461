package dev.ptxport.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Ports;
import dev.ptxport.service.testing.Requests;
import dev.ptxport.service.testing.ShippedValkey;
import dev.ptxport.service.testing.ValkeyServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two API nodes and their workers, as separate processes around one Valkey. */
class ExecutionFleetIT {
  private static final String INTEL = "intel-ocl-cpu.icd";
  private static final String POCL = "pocl.icd";

  private static ValkeyServer valkey;
  private static Node first;
  private static Node second;

  @BeforeAll
  static void start() throws IOException {
    valkey = ShippedValkey.start();
    var settings =
        Map.of(
            "PTXPORT_EXECUTION_MODE",
            "queue",
            "PTXPORT_VALKEY_URL",
            ShippedValkey.url(valkey, "api"));
    first = Node.serve(settings);
    second = Node.serve(settings);
  }

  @AfterAll
  static void stop() throws IOException {
    first.close();
    second.close();
    valkey.close();
  }

  @Test
  void eachWorkerTakesTheJobsOfItsOwnDeviceFromAnyNode() throws IOException {
    try (Node intel = worker(INTEL);
        Node pocl = worker(POCL)) {
      awaitDevices(2);

      Requests.assertIncremented(
          first.api().postJson("/executions", Requests.of("increment", "device", "intel")));
      String location = Requests.start(first.api(), Requests.of("increment", "device", "portable"));
      Requests.assertIncremented(Requests.ending(second.api(), location));

      assertThat(intel.log()).containsOnlyOnce("Running a job").contains("Running a job on intel");
      assertThat(pocl.log()).containsOnlyOnce("Running a job").contains("Running a job on pocl");
    }
    awaitDevices(0);
    assertThat(second.api().postJson("/executions", Requests.of("increment")).status())
        .isEqualTo(422);
  }

  @Test
  void anotherWorkerTakesTheJobOfOneThatIsKilled() throws IOException {
    try (Node doomed = worker(INTEL)) {
      awaitDevices(1);
      List<ProcessHandle> sandbox = signalSandbox(doomed, "STOP");
      String location = Requests.start(first.api(), Requests.of("increment"));
      Requests.awaitRunning(second.api(), location);

      doomed.kill();

      try (Node heir = worker(INTEL)) {
        Requests.assertIncremented(Requests.ending(second.api(), location));
        assertThat(heir.log()).contains("attempt=2");
      }
      await("the sandbox to die with its worker")
          .atMost(Node.PATIENCE)
          .until(() -> sandbox.stream().noneMatch(ExecutionFleetIT::isRunning));
    }
    awaitDevices(0);
  }

  @Test
  void aWorkerFinishesItsJobAfterSigterm() throws IOException {
    int port = Ports.free();
    try (Node worker = worker(INTEL, Map.of("PTXPORT_WORKER_PORT", Integer.toString(port)))) {
      awaitDevices(1);
      signalSandbox(worker, "STOP");
      String location = Requests.start(first.api(), Requests.of("increment"));
      Requests.awaitRunning(first.api(), location);
      await()
          .atMost(Node.PATIENCE)
          .until(() -> new Api(port).metric("ptxport_executions_running") == 1);

      worker.process().destroy();
      awaitDevices(0);
      assertThat(new Api(port).get("/actuator/health/readiness").status()).isEqualTo(503);
      signalSandbox(worker, "CONT");

      Requests.assertIncremented(Requests.ending(first.api(), location));
      assertThat(worker.process().onExit()).succeedsWithin(Node.PATIENCE);
    }
  }

  private static Node worker(String runtime) {
    return worker(runtime, Map.of());
  }

  /** With no spares, its first job goes to the one sandbox that it has from the start. */
  private static Node worker(String runtime, Map<String, String> more) {
    var settings = new HashMap<>(more);
    settings.put("PTXPORT_VALKEY_URL", ShippedValkey.url(valkey, "worker"));
    settings.put("PTXPORT_EXECUTION_LEASE", "3s");
    settings.put("PTXPORT_EXECUTION_SPARES", "0");
    settings.put("OCL_ICD_VENDORS", Path.of(System.getenv("OCL_ICD_VENDORS"), runtime).toString());
    return Node.worker(settings);
  }

  private static void awaitDevices(int count) {
    Api api = second.api();
    await()
        .atMost(Node.PATIENCE)
        .until(() -> api.get("/devices").json().path("devices").size() == count);
  }

  /** Stopping the sandbox holds a job in the middle for as long as a test needs. */
  private static List<ProcessHandle> signalSandbox(Node worker, String signal) throws IOException {
    List<ProcessHandle> sandbox = worker.process().descendants().toList();
    String pids =
        sandbox.stream().map(process -> " " + process.pid()).collect(Collectors.joining());
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + signal + pids)
                .start()
                .onExit()
                .join()
                .exitValue())
        .isZero();
    return sandbox;
  }

  /** An orphan that nobody has reaped still counts as alive, but has no command. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }
}
