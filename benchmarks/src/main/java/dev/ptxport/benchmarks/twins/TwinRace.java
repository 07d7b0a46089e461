package dev.ptxport.benchmarks.twins;

import static java.util.Objects.requireNonNull;

import dev.ptxport.benchmarks.harness.Command;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.MissingToolException;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Cases;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Expectation;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.runner.opencl.OpenClDevice;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.json.JsonMapper;

/**
 * Times every twin on one platform. The runtimes need libraries and signal handlers that only a new
 * process can be given, so {@link #run} starts {@link #main} in one.
 */
public final class TwinRace {
  /** In seconds: the best launch, and what the first run took besides its launches. */
  public record Times(double kernel, double build) {}

  public record Outcome(String name, Times ours, Times twin) {}

  private final OpenClDevice device;
  private final TwinDevice twinDevice;

  private TwinRace(OpenClDevice device) {
    this.device = device;
    this.twinDevice = new TwinDevice(device.description().platform());
  }

  /** {@code platform} is a part of a platform's name, and {@code launches} counts for a round. */
  public static List<Outcome> run(Lab lab, String platform, int launches) throws Exception {
    Path outcomes = lab.newFolder().resolve("outcomes.json");
    Command race =
        Command.java(TwinRace.class)
            .with(platform, lab.effort().rounds(), launches, outcomes)
            .withVariable("POCL_CACHE_DIR", lab.newFolder())
            .withVariable("LD_PRELOAD", System.getProperty("java.home") + "/lib/libjsig.so");
    // A conda runtime needs its own ICD loader, and a newer C++ library than the system's.
    String loader = System.getenv("OPENCL_LIBRARY");
    if (loader != null) {
      race.withVariable("LD_LIBRARY_PATH", Path.of(loader).resolveSibling(""));
    }
    race.run();
    if (!Files.exists(outcomes)) {
      throw new MissingToolException("the OpenCL platform \"" + platform + "\"");
    }
    return List.of(JsonMapper.shared().readValue(outcomes, Outcome[].class));
  }

  /** Takes PLATFORM ROUNDS LAUNCHES FILE, and writes no file if there is no such platform. */
  public static void main(String[] args) throws Exception {
    Optional<OpenClDevice> device = deviceOf(args[0]);
    if (device.isEmpty()) {
      return;
    }
    var race = new TwinRace(device.get());
    // A driver's first build also loads its compiler.
    race.time(Cases.tiny(), 1, 1);
    var outcomes = new ArrayList<Outcome>();
    for (Twin twin : Twin.all()) {
      outcomes.add(race.time(twin, Integer.parseInt(args[1]), Integer.parseInt(args[2])));
    }
    JsonMapper.shared().writeValue(Path.of(args[3]), outcomes);
  }

  private static Optional<OpenClDevice> deviceOf(String platform) {
    try {
      return OpenClDevice.discover().stream()
          .filter(device -> device.description().platform().contains(platform))
          .findFirst();
    } catch (LinkageError noLoader) {
      return Optional.empty();
    }
  }

  private Outcome time(Twin twin, int rounds, int launches) throws Exception {
    Request request = Cases.request(twin, launches);
    Job job = Planner.uncached(request).plan(List.of(device.description())).job();
    var ours = new Side(() -> device.run(job));
    var peer = new Side(() -> twinDevice.run(twin.openCl(), request.workload()));
    Timing.Pair kernels = Timing.alternate(rounds, ours::bestLaunch, peer::bestLaunch);
    for (var compared : Cases.tolerances(twin).entrySet()) {
      String name = compared.getKey();
      Buffer expected = requireNonNull(peer.results.getFirst().buffers().get(name));
      Optional<String> mismatch =
          new Expectation(name, 0, expected, compared.getValue())
              .mismatch(ours.results.getFirst().bytes(name));
      if (mismatch.isPresent()) {
        throw new IllegalStateException(twin.name() + " differs from its twin: " + mismatch.get());
      }
    }
    return new Outcome(
        twin.name(),
        new Times(kernels.ours().min(), ours.firstOverhead),
        new Times(kernels.peer().min(), peer.firstOverhead));
  }

  /** One of the two ways to run a kernel. */
  private static final class Side {
    private final Supplier<Result> execution;
    private final List<Result> results = new ArrayList<>();

    /** Later runs may come from the driver's cache. PoCL ends its build at the first launch. */
    private double firstOverhead;

    Side(Supplier<Result> execution) {
      this.execution = execution;
    }

    double bestLaunch() throws Exception {
      double whole = Timing.seconds(() -> results.add(execution.get()));
      Result result = results.getLast();
      if (result.status() != Status.SUCCEEDED) {
        throw new IllegalStateException(result.status() + ": " + result.message());
      }
      LongSummaryStatistics nanos =
          result.kernelNanos().stream().mapToLong(Long::longValue).summaryStatistics();
      if (results.size() == 1) {
        firstOverhead = whole - nanos.getSum() / 1e9;
      }
      return nanos.getMin() / 1e9;
    }
  }
}
