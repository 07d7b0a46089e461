package dev.ptxport.benchmarks.harness;

import dev.ptxport.benchmarks.inputs.Twin;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A running {@code ptxport serve}. */
public record Service(Loopback address, Command.Running process) implements AutoCloseable {
  private static final String BINARY = "application/octet-stream";

  /** Runs {@code serve}, which {@link Lab#serve} made, and returns once it is ready. */
  public static Service start(Command serve) throws Exception {
    Loopback address = Loopback.free();
    Command.Running process =
        serve
            .withVariable("SERVER_ADDRESS", Loopback.HOST)
            .withVariable("SERVER_PORT", address.port())
            .start();
    process.await(() -> address.get("/actuator/health/readiness"));
    return new Service(address, process);
  }

  /** Translates past every cache. */
  public byte[] translate(byte[] module) throws IOException {
    return post("/compile", BINARY, "*/*", module);
  }

  /** Posts past every cache. */
  public byte[] post(String path, String type, String accept, byte[] body) throws IOException {
    var headers = Map.of("Content-Type", type, "Accept", accept, "Cache-Control", "no-store");
    return address.send("POST", path, headers, body).body();
  }

  /** Puts the module's translation in the cache, and returns its path. */
  public String store(byte[] module) throws IOException {
    return address
        .send("POST", "/compile", Map.of("Content-Type", BINARY), module)
        .header("Content-Location");
  }

  /** Gives the JIT compiler time on small and large modules. */
  public void warmUp(Effort effort) throws Exception {
    byte[] large = Twin.copies(effort.megabytes(1)).ptx();
    List<byte[]> small = Twin.all().stream().map(Twin::bytes).toList();
    Timing.Work pass =
        () -> {
          translate(large);
          for (int i = 0; i < effort.count(50); i++) {
            translate(small.get(i % small.size()));
          }
        };
    Timing.repeat(effort.seconds(30), Timing.of(pass));
  }

  @Override
  public void close() throws IOException {
    process.close();
  }
}
