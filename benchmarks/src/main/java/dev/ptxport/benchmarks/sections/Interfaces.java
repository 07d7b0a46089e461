package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.ratio;
import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.benchmarks.harness.Command;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Loopback;
import dev.ptxport.benchmarks.harness.MissingToolException;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.json.JsonMapper;

/** The other ways in and out, each as a multiple of the time of a plain translation. */
final class Interfaces {
  private static final String BINARY = "application/octet-stream";
  private static final String LINES = "application/x-ndjson";
  private static final int BATCH_LENGTH = 8;

  /** Prepares a request for a module, and returns what times it. */
  private interface Way {
    Timing.Measurement prepare(byte[] module) throws Exception;
  }

  private final Lab lab;
  private final Service service;
  private final Table table;
  private final List<byte[]> modules;
  private final List<Double> plainSeconds = new ArrayList<>();

  private Interfaces(Lab lab, Table table) throws Exception {
    this.lab = lab;
    this.service = lab.service();
    this.table = table;
    this.modules = List.of(Twin.small(), Twin.copies(lab.effort().megabytes(1)).ptx());
  }

  static void measure(Lab lab, Table table) throws Exception {
    new Interfaces(lab, table).measure();
  }

  private void measure() throws Exception {
    table.row("Request", size(modules.get(0).length), size(modules.get(1).length));
    row("Uncached, binary reply", module -> compile(module, "*/*"));
    row("Uncached, JSON reply", module -> compile(module, "application/json"));
    row("Uncached, assembly reply", module -> compile(module, "text/plain"));
    row("Uncached, from a fat binary", module -> compile(fatbin(module), "*/*"));
    row("Uncached, each of a batch of " + BATCH_LENGTH, this::batch);
    row("A miss, stored in every tier", this::miss);
    row("Hit in memory", module -> hit(module, "memory", List.of()));
    row("Hit on disk", module -> hit(module, "disk", List.of("memory")));
    row(
        "Hit in Valkey",
        module -> {
          lab.requireValkey();
          return hit(module, "valkey", List.of("memory", "disk"));
        });
  }

  private void row(String name, Way way) throws Exception {
    var cells = new ArrayList<>(List.of(name));
    try {
      for (int i = 0; i < modules.size(); i++) {
        Timing.Measurement request = way.prepare(modules.get(i));
        Duration time = lab.effort().seconds(1).dividedBy(2);
        Timing.repeat(time, request);
        double seconds = Timing.repeat(time, request).median();
        if (plainSeconds.size() == i) {
          plainSeconds.add(seconds);
        }
        cells.add("%s (%s)".formatted(time(seconds), ratio(seconds / plainSeconds.get(i))));
      }
      table.row(cells.toArray(String[]::new));
    } catch (MissingToolException e) {
      table.note("Skipped \"%s\": %s.".formatted(name, e.getMessage()));
    }
  }

  private Timing.Measurement compile(byte[] body, String accept) {
    return Timing.of(() -> service.post("/compile", BINARY, accept, body));
  }

  private byte[] fatbin(byte[] module) throws Exception {
    Path fatbin = lab.newFolder().resolve("module.fatbin");
    Command.of("fatbinary")
        .with("--create=" + fatbin, "-64", "--compress-all")
        .with("--image3=kind=ptx,sm=80,file=" + lab.newFile(".ptx", module))
        .run();
    return Files.readAllBytes(fatbin);
  }

  private Timing.Measurement batch(byte[] module) throws IOException {
    JsonMapper json = JsonMapper.shared();
    var lines = new StringBuilder();
    for (int id = 0; id < BATCH_LENGTH; id++) {
      String source = new String(module, UTF_8) + "// " + id;
      lines.append(json.writeValueAsString(Map.of("id", "" + id, "source", source))).append('\n');
    }
    byte[] body = lines.toString().getBytes(UTF_8);
    long translated =
        new String(service.post("/compile/batch", LINES, LINES, body), UTF_8)
            .lines()
            .map(json::readTree)
            .filter(line -> line.path("cacheStatus").asString("").contains("bypass"))
            .count();
    if (translated != BATCH_LENGTH) {
      throw new IOException("a batch translated only " + translated + " of its modules");
    }
    return () ->
        Timing.seconds(() -> service.post("/compile/batch", LINES, LINES, body)) / BATCH_LENGTH;
  }

  private Timing.Measurement miss(byte[] module) throws Exception {
    String text = new String(module, UTF_8);
    return warmed(() -> {
      byte[] unseen = (text + "// " + UUID.randomUUID()).getBytes(UTF_8);
      return Timing.seconds(() -> service.store(unseen));
    });
  }

  /** Nothing before has given the JIT compiler time on the code of the disk and of Valkey. */
  private Timing.Measurement warmed(Timing.Measurement request) throws Exception {
    Timing.repeat(lab.effort().seconds(3), request);
    return request;
  }

  /** Empties the {@code nearer} tiers before each request. */
  private Timing.Measurement hit(byte[] module, String tier, List<String> nearer) throws Exception {
    String artifact = service.store(module);
    return warmed(() -> {
      if (!nearer.isEmpty()) {
        String path = "/cache?tiers=" + String.join(",", nearer);
        service.address().send("DELETE", path, Map.of(), new byte[0]);
      }
      long start = System.nanoTime();
      Loopback.Reply reply = service.address().get(artifact);
      double seconds = (System.nanoTime() - start) / 1e9;
      if (!reply.header("Cache-Status").contains("detail=" + tier)) {
        throw new IOException("a hit did not come from the tier " + tier);
      }
      return seconds;
    });
  }
}
