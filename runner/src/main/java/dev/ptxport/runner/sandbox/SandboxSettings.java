package dev.ptxport.runner.sandbox;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The bounds of each execution, and where the sandbox finds its parts.
 *
 * @param timeout for building the module and all launches together
 * @param memoryBytes for the process: its buffers, and the driver with its compiler
 * @param spares the most processes kept warm for each runtime
 * @param shareProc shows the host's {@code /proc}, for containers that cannot mount a new one
 * @param environment read for {@code PATH}, {@code OCL_ICD_VENDORS} and {@code LD_LIBRARY_PATH}
 */
public record SandboxSettings(
    Duration timeout,
    long memoryBytes,
    int spares,
    boolean shareProc,
    Map<String, String> environment) {

  /** For a command that runs a few cases. */
  public static SandboxSettings defaults() {
    return new SandboxSettings(Duration.ofSeconds(60), 4L << 30, 0, false, System.getenv());
  }

  public SandboxSettings withTimeout(Duration timeout) {
    return new SandboxSettings(timeout, memoryBytes, spares, shareProc, environment);
  }

  public SandboxSettings withSpares(int spares) {
    return new SandboxSettings(timeout, memoryBytes, spares, shareProc, environment);
  }

  public SandboxSettings withShareProc(boolean shareProc) {
    return new SandboxSettings(timeout, memoryBytes, spares, shareProc, environment);
  }

  /** The entries of a variable such as {@code PATH}. */
  List<Path> searchPath(String variable) {
    return Stream.of(environment.getOrDefault(variable, "").split(":"))
        .map(Path::of)
        .filter(Path::isAbsolute)
        .toList();
  }
}
