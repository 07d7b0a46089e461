package dev.ptxport.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** A program with its arguments. Its output goes to a file, which a failure quotes. */
public final class Command {
  private static final Duration LONGEST_RUN = Duration.ofMinutes(10);

  private final ProcessBuilder builder;

  private Command(String program) {
    builder = new ProcessBuilder(program).redirectErrorStream(true);
    // The product is measured with its defaults, whatever the caller's shell has set.
    builder.environment().keySet().removeIf(name -> name.startsWith("PTXPORT_"));
  }

  /**
   * Finds {@code program} on the {@code PATH}.
   *
   * @throws MissingToolException if it is not there
   */
  public static Command of(String program) {
    return new Command(find(program).toString());
  }

  static Path find(String program) {
    // Debian keeps nginx in a folder that is on the PATH of root alone.
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
        .map(folder -> Path.of(folder).resolve(program))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(() -> new MissingToolException(program));
  }

  /** The product, as {@code make dist} leaves it. */
  public static Command ptxport() {
    return new Command("target/ptxport/bin/ptxport");
  }

  /** Another JVM with this one's class path. */
  public static Command java(Class<?> main) {
    return new Command(Path.of(System.getProperty("java.home"), "bin", "java").toString())
        .with("--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
        .with("-cp", System.getProperty("java.class.path"), main.getName());
  }

  public Command with(Object... arguments) {
    Stream.of(arguments).map(String::valueOf).forEach(builder.command()::add);
    return this;
  }

  public Command withVariable(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  /** Runs it to its end, and returns its output. */
  public String run() throws IOException, InterruptedException {
    try (Running running = start()) {
      if (!running.process.waitFor(LONGEST_RUN) || running.process.exitValue() != 0) {
        throw running.failure("failed");
      }
      return Files.readString(running.log);
    }
  }

  public Running start() throws IOException {
    Path log = Files.createTempFile("ptxport-bench", ".log");
    return new Running(builder.redirectOutput(log.toFile()).start(), log);
  }

  /** A process, which closing ends. */
  public final class Running implements AutoCloseable {
    private static final Duration LONGEST_START = Duration.ofMinutes(3);
    private static final Duration POLL = Duration.ofMillis(25);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);
    private static final int QUOTED_CHARACTERS = 3000;

    private final Process process;
    private final Path log;

    private Running(Process process, Path log) {
      this.process = process;
      this.log = log;
    }

    public long pid() {
      return process.pid();
    }

    /** Waits until {@code probe} no longer throws. If that never comes, it ends the process. */
    public void await(Timing.Work probe) throws Exception {
      Instant deadline = Instant.now().plus(LONGEST_START);
      while (true) {
        try {
          probe.run();
          return;
        } catch (IOException notYet) {
          if (!process.isAlive() || Instant.now().isAfter(deadline)) {
            IOException failure = failure("did not start");
            close();
            throw failure;
          }
          Thread.sleep(POLL);
        }
      }
    }

    private IOException failure(String what) throws IOException {
      String output = new String(Files.readAllBytes(log), UTF_8);
      return new IOException(
          "%s %s:%n%s"
              .formatted(
                  String.join(" ", builder.command()),
                  what,
                  output.substring(Math.max(0, output.length() - QUOTED_CHARACTERS))));
    }

    @Override
    public void close() throws IOException {
      process.destroy();
      process.onExit().completeOnTimeout(process, LONGEST_STOP.toSeconds(), SECONDS).join();
      process.destroyForcibly();
      Files.deleteIfExists(log);
    }
  }
}
