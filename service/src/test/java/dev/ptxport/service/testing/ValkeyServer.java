package dev.ptxport.service.testing;

import static org.awaitility.Awaitility.await;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.MountableFile;

/**
 * A real Valkey on a loopback port that it keeps across restarts. It is a container if {@code
 * DOCKER_HOST} names an engine's socket that answers, and otherwise a {@code valkey-server}
 * process.
 */
public final class ValkeyServer implements AutoCloseable {
  private static final String IMAGE =
      System.getenv().getOrDefault("PTXPORT_TEST_VALKEY_IMAGE", "valkey/valkey:9");
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final int port = Ports.free();
  private final List<String> command = new ArrayList<>();
  private final RedisClient client = RedisClient.create();
  private Runnable killer = () -> {};

  private ValkeyServer(String... arguments) {
    command.addAll(List.of("valkey-server", "--bind", "127.0.0.1", "--port", "" + port));
    command.addAll(List.of("--save", ""));
    command.addAll(List.of(arguments));
  }

  /** Starts a server, with further arguments for {@code valkey-server}. Paths must be absolute. */
  public static ValkeyServer start(String... arguments) {
    var server = new ValkeyServer(arguments);
    server.restart();
    return server;
  }

  public int port() {
    return port;
  }

  public String url() {
    return "redis://127.0.0.1:" + port;
  }

  /** Runs commands as the default user, on a connection of their own. */
  public <T> T call(Function<RedisCommands<String, String>, T> commands) {
    try (var connection = client.connect(RedisURI.create(url()))) {
      return commands.apply(connection.sync());
    }
  }

  /** Sends SIGKILL, and waits for the server to be gone. */
  public void kill() {
    killer.run();
    killer = () -> {};
  }

  /** Starts an empty server on the same port, and waits until it listens. */
  public void restart() {
    kill();
    killer = engineAnswers() ? startContainer() : startProcess();
  }

  @Override
  public void close() {
    kill();
    client.shutdown(Duration.ZERO, PATIENCE);
  }

  private Runnable startContainer() {
    GenericContainer<?> container = new GenericContainer<>(DockerImageName.parse(IMAGE));
    for (String argument : command) {
      if (argument.startsWith("/") && Files.isRegularFile(Path.of(argument))) {
        container.withCopyFileToContainer(MountableFile.forHostPath(argument, 0444), argument);
      }
    }
    container
        .withNetworkMode("host")
        .withCommand(command.toArray(String[]::new))
        .waitingFor(Wait.forLogMessage(".*Ready to accept connections.*", 1))
        .start();
    return container::stop;
  }

  private Runnable startProcess() {
    Process process;
    try {
      process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException e) {
      throw new IllegalStateException(
          "valkey-server is not on the PATH; `make test` installs it and puts it there", e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    await("valkey-server to listen")
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(10))
        .failFast(() -> !process.isAlive())
        .until(() -> answers(address));
    return () -> process.destroyForcibly().onExit().join();
  }

  private static boolean engineAnswers() {
    String host = System.getenv().getOrDefault("DOCKER_HOST", "");
    return host.startsWith("unix://")
        && answers(UnixDomainSocketAddress.of(URI.create(host).getPath()));
  }

  private static boolean answers(SocketAddress address) {
    try (var channel = SocketChannel.open(address)) {
      return channel.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
