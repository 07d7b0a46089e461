package dev.ptxport.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A small node, with clients that ask too much or send too slowly. */
class OverloadIT {
  private static final int THREADS = 1;
  private static final int QUEUE_LENGTH = 3;
  private static final int CLIENTS = 10 * (THREADS + QUEUE_LENGTH);
  private static final String HELD_BYTES = "ptxport_uploads_held_bytes";

  @Test
  void tenTimesCapacityIsShedAndTheHeapStaysFlat() throws Exception {
    Map<String, String> settings =
        Map.of(
            "PTXPORT_JAVA_OPTIONS",
            "-Xmx160m -XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError",
            "PTXPORT_COMPILE_THREADS",
            "" + THREADS,
            "PTXPORT_COMPILE_QUEUE_LENGTH",
            "" + QUEUE_LENGTH,
            "PTXPORT_CACHE_MEMORY_SIZE",
            "1MB");
    try (Node node = Node.serve(settings)) {
      Api api = node.api().unchecked();
      String module = Modules.fresh(1000);
      byte[] expected = Modules.spirvOf(module);

      List<Reply> replies = new ArrayList<>(flood(api, module, 5));
      long heapAfterFirstWave = liveHeapBytes(node);
      replies.addAll(flood(api, module, 15));

      assertThat(replies).map(Reply::status).containsOnly(200, 503);
      assertThat(replies)
          .allMatch(reply ->
              reply.status() == 200
                  ? Arrays.equals(reply.body(), expected)
                  : reply.header("Retry-After") != null);
      assertThat(liveHeapBytes(node)).isLessThan(heapAfterFirstWave + (16 << 20));
      await().atMost(Node.PATIENCE).until(() -> api.metric(HELD_BYTES) == 0);
      assertThat(api.compile(module).body()).isEqualTo(expected);
    }
  }

  @Test
  void slowAndAbandonedUploadsAreEndedAndHoldNothing() throws Exception {
    Map<String, String> settings =
        Map.of(
            "PTXPORT_COMPILE_THREADS", "" + THREADS,
            "PTXPORT_REQUESTS_UPLOAD_TIMEOUT", "3s",
            "SERVER_TOMCAT_CONNECTION_TIMEOUT", "3s");
    String length = "Content-Length: 10000000";
    try (Node node = Node.serve(settings)) {
      Api api = node.api();
      for (int i = 0; i < CLIENTS; i++) {
        Wire.post(api.port(), "/compile", length).send(Modules.fresh(100)).close();
      }
      try (Wire stalled = Wire.post(api.port(), "/compile", length).send(Modules.HEADER);
          Wire dripping = Wire.post(api.port(), "/compile", length)) {
        assertThat(api.compile(Modules.fresh()).status()).isEqualTo(200);

        await()
            .atMost(Node.PATIENCE)
            .until(() -> dripping.hasAnswer() || dripping.send(" ").hasAnswer());

        assertThat(List.of(dripping.status(), stalled.status())).containsOnly(408);
      }
      await().atMost(Node.PATIENCE).until(() -> api.metric(HELD_BYTES) == 0);
      assertThat(api.metric("ptxport_translations_seconds_count"))
          .as("no part of a body is translated")
          .isEqualTo(1);
      assertThat(node.log()).doesNotContain("ERROR");
    }
  }

  /** A comment makes each request a miss with the same result. */
  private static List<Reply> flood(Api api, String module, int rounds) {
    return Clients.together(
            CLIENTS,
            _ ->
                Stream.generate(() -> api.compile(module + "// " + UUID.randomUUID()))
                    .limit(rounds)
                    .toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static long liveHeapBytes(Node node) throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram =
        new ProcessBuilder(jcmd, "" + node.process().pid(), "GC.class_histogram").start();
    String totals = histogram.inputReader(UTF_8).readAllLines().getLast();
    return Long.parseLong(totals.substring(totals.lastIndexOf(' ') + 1));
  }
}
