package dev.ptxport.runner.sandbox;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.Names;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * This machine's devices. Each job gets a sandboxed process that serves no other, so a kernel that
 * crashes or never ends costs only that process. Any number of threads may run jobs at once.
 */
public final class SandboxedRunner implements AutoCloseable {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);
  private static final int MAX_THREADS = 256 + 4 * Runtime.getRuntime().availableProcessors();

  /** What the JVM and a driver's compiler take before any buffer. */
  private static final long RUNTIME_BYTES = 768 << 20;

  private final SandboxSettings settings;
  private final Map<String, Spares> sparesByDevice = new HashMap<>();
  private final List<Device> devices = new ArrayList<>();
  private final List<String> unusableRuntimes = new ArrayList<>();

  private SandboxedRunner(SandboxSettings settings) {
    this.settings = settings;
  }

  /**
   * Finds the devices, from inside the sandbox.
   *
   * @throws SandboxException if the sandbox does not work or there is no device
   */
  public static SandboxedRunner open(SandboxSettings settings)
      throws IOException, InterruptedException {
    if (settings.memoryBytes() <= RUNTIME_BYTES) {
      throw new SandboxException("the memory limit must exceed the 768 MB that a runtime takes");
    }
    var sandbox = new Sandbox(settings);
    Path vendors = OpenClRuntime.vendors(settings);
    var runner = new SandboxedRunner(settings);
    var started = new LinkedHashMap<RunnerCommand, RunnerProcess>();
    for (OpenClRuntime runtime : OpenClRuntime.findAll(vendors)) {
      var command = new RunnerCommand(sandbox, settings, runtime);
      started.put(command, command.start(Optional.empty()));
    }
    for (var runtime : started.entrySet()) {
      runner.discover(runtime.getKey(), runtime.getValue());
    }
    if (runner.devices.isEmpty()) {
      throw new SandboxException(runner.explainNoDevices(vendors));
    }
    runner.devices.sort(Device.PREFERENCE);
    return runner;
  }

  /** The likely fastest first, each with no more memory than the sandbox allows. */
  public List<Device> devices() {
    return List.copyOf(devices);
  }

  /** Why each installed runtime that offers no device does not. */
  public List<String> unusableRuntimes() {
    return List.copyOf(unusableRuntimes);
  }

  /**
   * Translates and runs a request.
   *
   * @throws InvalidRequestException if it cannot run; a {@link TranslationFailedException} has the
   *     diagnostics
   */
  public Execution run(Request request) throws InterruptedException {
    Planner.Plan plan = Planner.uncached(request).plan(devices);
    return new Execution(UUID.randomUUID().toString(), plan.device(), run(plan.job()));
  }

  /** Runs a job for one of {@link #devices}. An interrupt kills it. */
  public Result run(Job job) throws InterruptedException {
    Spares spares = Names.find(sparesByDevice, "device", job.deviceId());
    try {
      Spares.Spare spare = spares.take();
      RunnerProcess process = spare.process();
      try {
        spare.ready().get(START_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        return watch(process, process.submit(job));
      } catch (ExecutionException | TimeoutException e) {
        return Result.of(Status.FAILED, "the runner did not start: " + process.postMortem());
      } finally {
        Thread.startVirtualThread(() -> spares.replace(process));
      }
    } catch (IOException e) {
      return Result.of(Status.FAILED, "the runner did not start: " + e);
    }
  }

  @Override
  public void close() {
    sparesByDevice.values().forEach(Spares::close);
  }

  private Result watch(RunnerProcess process, Future<Result> result) throws InterruptedException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < settings.timeout().toNanos()) {
      try {
        return result.get(WATCH_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        String hint =
            process.hasLaunched()
                ? "; the usual cause is an address outside the kernel's buffers"
                : "";
        return Result.of(
            Status.CRASHED,
            "the process died %s (%s)%s".formatted(process.activity(), process.postMortem(), hint));
      } catch (TimeoutException stillRunning) {
        Footprint footprint = Footprint.of(process.handle());
        if (footprint.memoryBytes() > settings.memoryBytes() || footprint.threads() > MAX_THREADS) {
          return Result.of(
              Status.FAILED,
              "stopped %s for taking more than %d MB or %d threads"
                  .formatted(process.activity(), settings.memoryBytes() >> 20, MAX_THREADS));
        }
      }
    }
    return Result.of(
        Status.TIMED_OUT,
        "stopped %s, at the limit of %d ms"
            .formatted(process.activity(), settings.timeout().toMillis()));
  }

  private void discover(RunnerCommand command, RunnerProcess process) throws InterruptedException {
    Path icdFile = command.runtime().icdFile();
    List<Device> found;
    try {
      found = process.devices().get(START_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      unusableRuntimes.add(icdFile + ": " + process.postMortem());
      return;
    }
    found = found.stream().filter(device -> !sparesByDevice.containsKey(device.id())).toList();
    if (found.isEmpty()) {
      unusableRuntimes.add(
          icdFile + ": no OpenCL 3.0 device with SPIR-V and shared virtual memory");
      process.close();
      return;
    }
    var spares = new Spares(command, process, found.getFirst());
    for (Device device : found) {
      sparesByDevice.put(device.id(), spares);
      // A GPU's own memory is no part of the process's.
      long allowed =
          device.type().equals("gpu") ? Long.MAX_VALUE : settings.memoryBytes() - RUNTIME_BYTES;
      devices.add(device.withMemoryBytes(Math.min(device.memoryBytes(), allowed)));
    }
  }

  private String explainNoDevices(Path vendors) {
    if (unusableRuntimes.isEmpty()) {
      return "there is no OpenCL runtime in %s; install PoCL 7 or Intel's runtime, and set OCL_ICD_VENDORS to the folder of its .icd file"
          .formatted(vendors);
    }
    String reasons = String.join("\n", unusableRuntimes);
    return reasons.contains("bwrap:")
        ? "the sandbox does not work here; bubblewrap 0.8 or newer must be allowed to make user namespaces and mount /proc;"
            + " in a container, set PTXPORT_EXECUTION_SHARE_PROC=true\n"
            + reasons
        : "no OpenCL runtime works inside the sandbox\n" + reasons;
  }
}
