package dev.ptxport.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the sections of one run share: a scratch folder, and one warm service. */
public final class Lab implements AutoCloseable {
  private final Effort effort;
  private final Path scratch;
  private @Nullable Service service;
  private Command.@Nullable Running valkey;

  public Lab(Effort effort) throws IOException {
    this.effort = effort;
    this.scratch = Files.createTempDirectory("ptxport-bench");
  }

  public Effort effort() {
    return effort;
  }

  public Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "");
  }

  public Path newFile(String suffix, byte[] contents) throws IOException {
    return Files.write(Files.createTempFile(scratch, "", suffix), contents);
  }

  /** The command for a service with default settings and an empty cache. */
  public Command serve() throws IOException {
    return Command.ptxport().with("serve").withVariable("PTXPORT_CACHE_DIRECTORY", newFolder());
  }

  /** A warm service. It has a Valkey tier if Valkey is installed. */
  public Service service() throws Exception {
    if (service == null) {
      Command serve = serve();
      startValkey().ifPresent(url -> serve.withVariable("PTXPORT_VALKEY_URL", url));
      service = Service.start(serve);
      service.warmUp(effort);
    }
    return service;
  }

  /** Throws unless the {@link #service} has a Valkey tier. */
  public void requireValkey() {
    if (valkey == null) {
      throw new MissingToolException("valkey-server");
    }
  }

  private Optional<String> startValkey() throws Exception {
    Loopback address = Loopback.free();
    try {
      valkey =
          Command.of("valkey-server")
              .with("--bind", Loopback.HOST, "--port", address.port())
              .with("--save", "", "--dir", newFolder())
              .start();
    } catch (MissingToolException e) {
      return Optional.empty();
    }
    valkey.await(address::connect);
    return Optional.of("redis://" + Loopback.HOST + ":" + address.port());
  }

  @Override
  public void close() throws IOException {
    if (service != null) {
      service.close();
    }
    if (valkey != null) {
      valkey.close();
    }
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    }
  }
}
