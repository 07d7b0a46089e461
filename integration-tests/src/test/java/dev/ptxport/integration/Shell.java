package dev.ptxport.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A user's terminal, with the packaged {@code ptxport} on its {@code PATH}. */
final class Shell {
  static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

  private final Path folder;
  private final Map<String, String> variables = new HashMap<>();

  /** What a script left behind. */
  record Finished(int exit, String out, String err) {}

  Shell(Path folder) {
    this.folder = folder;
    variables.put("PATH", Node.COMMAND.getParent() + ":" + System.getenv("PATH"));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("PROJECT", PROJECT.toString());
  }

  Shell with(String variable, Object value) {
    variables.put(variable, value.toString());
    return this;
  }

  /** Returns the standard output of a script that must succeed. */
  String run(String script) throws IOException, InterruptedException {
    Finished finished = attempt(script);
    assertThat(finished.exit()).as("%s%n%s", script, finished).isZero();
    return finished.out();
  }

  Finished attempt(String script) throws IOException, InterruptedException {
    Path out = Files.createTempFile("ptxport", ".out");
    Path err = Files.createTempFile("ptxport", ".err");
    Process process = bash(script).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(Node.PATIENCE.multipliedBy(3))).as("%s ends", script).isTrue();
      return new Finished(process.exitValue(), text(out), text(err));
    } finally {
      stop(process);
      Files.delete(out);
      Files.delete(err);
    }
  }

  ProcessBuilder bash(String script) {
    var builder = new ProcessBuilder("bash", "-euo", "pipefail", "-c", script);
    builder.environment().keySet().removeIf(name -> name.matches("(PTXPORT|SERVER|MAKE).*"));
    builder.environment().putAll(variables);
    return builder.directory(folder.toFile());
  }

  static void stop(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
