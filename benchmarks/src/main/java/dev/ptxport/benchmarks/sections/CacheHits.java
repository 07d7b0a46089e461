package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.number;
import static dev.ptxport.benchmarks.report.Units.size;

import dev.ptxport.benchmarks.harness.Command;
import dev.ptxport.benchmarks.harness.Effort;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Loopback;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code GET /artifacts/{key}} against nginx serving the same bytes from a file. */
final class CacheHits {
  /** It translates to about 20 KB. */
  private static final int SOURCE_BYTES = 20_000;

  private static final Pattern RATE = Pattern.compile("Requests/sec:\\s*([\\d.]+)");

  private CacheHits() {}

  static void nginx(Lab lab, Table table) throws Exception {
    table.row("Reply", "ptxport, a second", "nginx, a second", "Speed");
    Path root = lab.newFolder();
    Command nginx = Command.of("nginx").with("-e", "stderr", "-p", root, "-c", "nginx.conf");
    Service service = lab.service();
    String artifact = service.store(Twin.copies(SOURCE_BYTES).ptx());
    byte[] spirv = service.address().get(artifact).body();
    Loopback peer = Loopback.free();
    Files.write(root.resolve("module.spv"), spirv);
    Files.writeString(root.resolve("nginx.conf"), nginxConfiguration(peer));
    try (Command.Running running = nginx.start()) {
      running.await(() -> peer.get("/module.spv"));
      Effort effort = lab.effort();
      String url = service.address().url(artifact);
      requestsPerSecond(url, effort.count(12));
      Timing.Pair rates =
          Timing.alternate(
              effort.rounds(),
              () -> requestsPerSecond(url, effort.count(2)),
              () -> requestsPerSecond(peer.url("/module.spv"), effort.count(2)));
      double ours = rates.ours().max();
      double theirs = rates.peer().max();
      String label = size(spirv.length);
      table.row(label, number(ours), number(theirs), table.charted(label, ours / theirs));
    }
  }

  private static String nginxConfiguration(Loopback address) {
    return """
    daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
      access_log off;
      sendfile on;
      keepalive_requests 100000000;
      client_body_temp_path .;
      proxy_temp_path .;
      fastcgi_temp_path .;
      uwsgi_temp_path .;
      scgi_temp_path .;
      server { listen %s:%d; root .; }
    }
    """
        .formatted(Loopback.HOST, address.port());
  }

  private static double requestsPerSecond(String url, int seconds) throws Exception {
    String report = Command.of("wrk").with("-t1", "-c32", "-d" + seconds + "s", url).run();
    Matcher rate = RATE.matcher(report);
    if (report.contains("Non-2xx") || !rate.find()) {
      throw new IOException("wrk got error replies:\n" + report);
    }
    return Double.parseDouble(rate.group(1));
  }
}
