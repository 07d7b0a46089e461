package dev.ptxport.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/**
 * A process of the packaged product, with a free loopback port and an empty cache of its own.
 * Starting does not wait, so that several nodes can start together.
 */
public final class Node implements AutoCloseable {
  public static final Path COMMAND = Path.of("../target/ptxport/bin/ptxport").toAbsolutePath();
  public static final Duration PATIENCE = Duration.ofMinutes(3);

  private final int port = Ports.free();
  private final Path home;
  private final ProcessBuilder builder;
  private Process process;
  private boolean ready;

  private Node(String subcommand, Map<String, String> variables) {
    try {
      home = Files.createTempDirectory("ptxport-node");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    builder =
        new ProcessBuilder(COMMAND.toString(), subcommand)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(home.resolve("log").toFile()));
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.matches("(PTXPORT|SERVER|SPRING)_.*"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("PTXPORT_JAVA_OPTIONS", "-Xmx512m -XX:TieredStopAtLevel=1");
    environment.put("SERVER_PORT", Integer.toString(port));
    environment.put("PTXPORT_CACHE_DIRECTORY", cacheDirectory().toString());
    environment.put("PTXPORT_COMPILE_WARM_UP", "0s");
    environment.putAll(variables);
    restart();
  }

  /** Starts {@code ptxport serve} with these environment variables. */
  public static Node serve(Map<String, String> variables) {
    return new Node("serve", variables);
  }

  /** Starts {@code ptxport worker} with these environment variables. */
  public static Node worker(Map<String, String> variables) {
    return new Node("worker", variables);
  }

  /** A client, once the node reports ready. */
  public Api api() {
    var api = new Api(port);
    if (!ready) {
      await("the node to be ready")
          .atMost(PATIENCE)
          .ignoreException(UncheckedIOException.class)
          .failFast(() -> assertThat(process.isAlive()).withFailMessage(this::log).isTrue())
          .until(() -> api.unchecked().get("/actuator/health/readiness").status() == 200);
      ready = true;
    }
    return api;
  }

  public Path cacheDirectory() {
    return home.resolve("cache");
  }

  /** The JVM itself, since the launcher replaces itself with it. */
  public Process process() {
    return process;
  }

  /** All that the node has printed, over every start. */
  public String log() {
    try {
      return new String(Files.readAllBytes(home.resolve("log")), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends SIGKILL, and waits for the process to be gone. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Starts a process that has ended again, with the same port and cache. */
  public void restart() {
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot start " + COMMAND + "; `mvn package` builds it", e);
    }
    ready = false;
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> children = process.descendants().toList();
    kill();
    children.forEach(ProcessHandle::destroyForcibly);
    FileSystemUtils.deleteRecursively(home);
  }
}
