package dev.ptxport.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** A node that is stopped, kindly or not. */
class ShutdownIT {
  @AutoClose private final Node node = Node.serve(Map.of("PTXPORT_COMPILE_WARM_UP", "100ms"));

  @Test
  void sigtermFinishesAcceptedWork() throws IOException {
    String source = Modules.fresh(200);
    Api api = node.api().unchecked();
    try (var accepted =
        Wire.post(
            api.port(),
            "/compile",
            "Content-Length: " + source.length(),
            "Accept: application/json",
            "Expect: 100-continue")) {
      assertThat(accepted.status()).isEqualTo(100);

      node.process().destroy();
      await()
          .atMost(Node.PATIENCE)
          .until(() -> node.log().contains("Commencing graceful shutdown"));
      accepted.send(source);

      assertThat(accepted.status()).isEqualTo(200);
      assertThat(
              JsonMapper.shared().readTree(accepted.lineStarting("{")).path("spirv").binaryValue())
          .isEqualTo(Modules.spirvOf(source));
    }
    assertThat(node.process().onExit()).succeedsWithin(Node.PATIENCE);
    assertThat(node.log()).contains("Graceful shutdown complete").doesNotContain("WARN", "ERROR");
  }

  @Test
  void sigkillInACacheWriteLeavesNothingWrong() throws Exception {
    String stored = Modules.fresh();
    String interrupted = withIncompressibleData();
    Api api = node.api().unchecked();
    api.compile(stored);
    Reply expected = api.with("Cache-Control", "no-store").compile(interrupted);
    String key = expected.header("ETag").replace("\"", "");
    Path folder = Files.createDirectories(node.cacheDirectory().resolve("v1", key.substring(0, 2)));

    try (WatchService watcher = folder.getFileSystem().newWatchService()) {
      folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
      var _ = CompletableFuture.runAsync(() -> api.compile(interrupted));
      WatchKey writeBegan = watcher.poll(Node.PATIENCE.toSeconds(), TimeUnit.SECONDS);
      node.kill();
      assertThat(writeBegan).isNotNull();
    }
    node.restart();

    assertThat(node.api().compile(stored).cacheStatus()).endsWith("disk");
    assertThat(api.compile(interrupted).body()).isEqualTo(expected.body());
    assertThat(api.metric("ptxport_cache_lookups_total{result=\"damaged\"")).isZero();
    assertThat(folder).isDirectoryNotContaining("glob:**.partial");
  }

  /** Its entry takes long enough to write for a signal to arrive meanwhile. */
  private static String withIncompressibleData() {
    int words = 200_000;
    String values =
        new Random(1)
            .longs(words)
            .mapToObj(Long::toUnsignedString)
            .collect(Collectors.joining(","));
    return Modules.fresh() + ".visible .global .u64 noise[%d] = {%s};\n".formatted(words, values);
  }
}
