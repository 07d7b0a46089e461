package dev.ptxport.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Environment;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.io.Folders;
import dev.ptxport.cli.io.OutputFile;
import dev.ptxport.cli.remote.ServerOption;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.sandbox.SandboxSettings;
import dev.ptxport.translator.api.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Runs test cases on this machine or on a fleet, and checks their results.",
    sortOptions = false,
    abbreviateSynopsis = true,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Every case passed.",
      "1:A case failed, or is invalid.",
      "2:The command line is wrong.",
      "3:A file, the server or the devices cannot be used."
    })
public final class RunCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "CASE",
      description = "A case file, or a folder of them.")
  private List<Path> arguments = new ArrayList<>();

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description = "An id, or a part of a platform's or device's name. Default: the fastest.")
  private @Nullable String device;

  @Option(
      names = "--profile",
      paramLabel = "PROFILE",
      description = "portable or subgroup32. Default: the best for the device.")
  private @Nullable Profile profile;

  @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML.")
  private @Nullable Path junit;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Cases at a time. Default: 1, so that their timings mean something.")
  private int threads = 1;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The longest that a case may run on this machine. Default: 60.")
  private long timeoutSeconds = SandboxSettings.defaults().timeout().toSeconds();

  @Mixin private ServerOption server = new ServerOption();

  private final Environment environment;

  public RunCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws InterruptedException, ExecutionException {
    if (threads < 1 || timeoutSeconds < 1) {
      throw CommandFailure.usage("--jobs and --timeout must be at least 1");
    }
    List<Path> files = arguments.stream().flatMap(RunCommand::casesIn).toList();
    SandboxSettings sandbox =
        SandboxSettings.defaults()
            .withTimeout(Duration.ofSeconds(timeoutSeconds))
            .withSpares(files.size() > 1 ? 1 : 0);

    var outcomes = new ArrayList<Outcome>();
    try (Backend backend = Backend.open(server, environment, sandbox);
        ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      checkDevice(backend.devices());
      var runner = new CaseRunner(backend, this::override);
      for (var pending : files.stream().map(file -> pool.submit(() -> runner.run(file))).toList()) {
        outcomes.add(pending.get());
        environment.print(outcomes.getLast().report().getBytes(UTF_8));
      }
    }

    long passed = outcomes.stream().filter(each -> each.verdict() == Outcome.Verdict.PASS).count();
    environment.println(passed + " passed, " + (outcomes.size() - passed) + " failed");
    if (junit != null) {
      OutputFile.write(junit, JUnitReport.of(outcomes));
    }
    return outcomes.stream()
        .map(outcome -> outcome.verdict().exit())
        .reduce(Exit.SUCCESS, Exit::worst)
        .code();
  }

  private void checkDevice(List<Device> devices) {
    if (Device.select(devices, device).isEmpty()) {
      throw new CommandFailure(
          Exit.ENVIRONMENT,
          "no-device",
          "no device matches `%s`; the devices are %s"
              .formatted(device, String.join(", ", devices.stream().map(Device::id).toList())));
    }
  }

  private Request override(Request request) {
    Request placed = device == null ? request : request.withDevice(device);
    return profile == null ? placed : placed.withOption("profile", profile.toString());
  }

  private static Stream<Path> casesIn(Path argument) {
    if (!Files.isDirectory(argument)) {
      return Stream.of(argument);
    }
    List<Path> cases =
        Folders.search(argument, ".json").stream()
            .filter(file -> !file.toString().endsWith(".reflection.json"))
            .toList();
    if (cases.isEmpty()) {
      throw CommandFailure.usage(argument + " holds no .json file");
    }
    return cases.stream();
  }
}
