package dev.ptxport.service.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import dev.ptxport.service.EmbeddedNode;
import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BatchAndLimitsTest {
  private static final int MAX_BYTES = 100 << 10;
  private static final String NDJSON = "application/x-ndjson";

  @AutoClose
  private static final EmbeddedNode node =
      new EmbeddedNode(
          "ptxport.requests.max-size=100KB",
          "ptxport.requests.bytes-in-flight=150KB",
          "ptxport.compile.threads=1",
          "ptxport.compile.queue-length=2");

  private final Api api = node.api();

  @AfterEach
  void holdsNothingAfterwards() {
    awaitHeldBytes(0);
  }

  @Test
  void takesABodyUpToTheLimitAndNoMore() {
    assertThat(api.compile(paddedTo(MAX_BYTES)).status()).isEqualTo(200);
    awaitHeldBytes(0);

    Reply refused = api.compile(paddedTo(MAX_BYTES + 1));

    assertThat(refused.status()).isEqualTo(413);
    assertThat(refused.detail()).contains(MAX_BYTES + " bytes", "ptxport.requests.max-size");
  }

  @Test
  void countsDecodedBytes() {
    byte[] small = Zstd.compress(paddedTo(100 * MAX_BYTES).getBytes(UTF_8));
    Api zstd = api.with("Content-Encoding", "zstd");

    assertThat(zstd.post("/compile", "application/octet-stream", small).status()).isEqualTo(413);
    awaitHeldBytes(0);
    byte[] json = Zstd.compress(line(1, paddedTo(100 * MAX_BYTES)).getBytes(UTF_8));
    assertThat(zstd.post("/compile", "application/json", json).status()).isEqualTo(413);
  }

  @Test
  void refusesADeclaredLengthBeforeTheUpload() throws IOException {
    try (var wire =
        Wire.post(api.port(), "/compile", "Content-Length: 5000000000", "Expect: 100-continue")) {
      assertThat(wire.status()).isEqualTo(413);
    }
  }

  @Test
  void chargesAnUploadOnlyForWhatHasArrived() throws IOException {
    String large = paddedTo(MAX_BYTES);
    try (var stalled = Wire.post(api.port(), "/compile", "Content-Length: " + MAX_BYTES)) {
      stalled.send(large.substring(0, 10));
      awaitHeldBytes(10);
      assertThat(api.compile(large).status()).isEqualTo(200);
      awaitHeldBytes(10);

      stalled.send(large.substring(10, MAX_BYTES - 1));
      awaitHeldBytes(MAX_BYTES - 1);
      Reply refused = api.compile(large);
      assertThat(refused.status()).isEqualTo(503);
      assertThat(refused.header("Retry-After")).isEqualTo("1");
    }
  }

  @Test
  void aBadLineFailsOnlyItself() {
    String good = Modules.fresh();
    String body =
        "\uFEFF"
            + line("good", good).replace("\n", "\r\n")
            + line("broken", Modules.BROKEN)
            + "\r\nnot json\n"
            + line("huge", paddedTo(3 * MAX_BYTES))
            + "{\"id\":[6],\"source\":\"\",\"options\":{\"speed\":1}}\n"
            + line(7, good).strip();

    List<JsonNode> results =
        results(api.post("/compile/batch", NDJSON, body.getBytes(UTF_8)).body());

    assertThat(results)
        .map(result -> result.path("line") + " " + result.path("id") + " " + result.path("status"))
        .containsExactlyInAnyOrder(
            "1 \"good\" 200", "2 \"broken\" 422", "4  400", "5  413", "6 [6] 400", "7 7 200");
    assertThat(results)
        .filteredOn(result -> result.has("result"))
        .map(result -> result.at("/result/spirv").binaryValue())
        .containsOnly(Modules.spirvOf(good));
  }

  @Test
  void aLongBatchWaitsInsteadOfOverflowing() throws IOException {
    String body =
        IntStream.range(0, 200)
            .mapToObj(id -> line(id, Modules.fresh(5)))
            .collect(Collectors.joining());
    Api zstd = api.with("Content-Encoding", "zstd").with("Accept-Encoding", "zstd");

    Reply reply = zstd.post("/compile/batch", NDJSON, Zstd.compress(body.getBytes(UTF_8)));

    assertThat(body.length()).isGreaterThan(2 * MAX_BYTES);
    assertThat(results(new ZstdInputStream(new ByteArrayInputStream(reply.body())).readAllBytes()))
        .allMatch(result -> result.path("status").asInt() == 200)
        .map(result -> result.path("id").asInt())
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 200).boxed().toList());
  }

  @Test
  void answersEachLineBeforeTheNextIsSent() throws IOException {
    try (var wire =
        Wire.post(
            api.port(), "/compile/batch", "Transfer-Encoding: chunked", "Expect: 100-continue")) {
      assertThat(wire.status()).isEqualTo(100);
      for (int id = 0; id < 3; id++) {
        wire.sendChunk(line(id, Modules.fresh()));
        assertThat(wire.lineStarting("{")).startsWith("{\"id\":" + id).contains("\"status\":200");
      }
    }
  }

  @Test
  void saysSoWhenABatchIsCutShort() {
    byte[] whole = Zstd.compress(line(1, Modules.fresh()).getBytes(UTF_8));
    byte[] cut = Arrays.copyOf(whole, whole.length - 5);

    JsonNode last =
        results(api.with("Content-Encoding", "zstd").post("/compile/batch", NDJSON, cut).body())
            .getLast();

    assertThat(last.path("status").asInt()).isEqualTo(400);
    assertThat(last.at("/problem/detail").asString()).contains("valid zstd");
  }

  private void awaitHeldBytes(int bytes) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(20))
        .until(() -> api.metric("ptxport_uploads_held_bytes") == bytes);
  }

  private static String paddedTo(int length) {
    String module = Modules.fresh();
    return module + " ".repeat(length - module.length());
  }

  private static String line(Object id, String source) {
    return JsonMapper.shared().writeValueAsString(Map.of("id", id, "source", source)) + "\n";
  }

  private static List<JsonNode> results(byte[] body) {
    return new String(body, UTF_8).lines().map(JsonMapper.shared()::readTree).toList();
  }
}
