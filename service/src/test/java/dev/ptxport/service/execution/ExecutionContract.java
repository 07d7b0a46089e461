package dev.ptxport.service.execution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.service.EmbeddedNode;
import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What clients see, which is the same in every mode that runs kernels. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ExecutionContract {
  EmbeddedNode node;
  Api api;

  void startNode(String... modeSettings) {
    var settings = new ArrayList<>(List.of(modeSettings));
    settings.addAll(
        List.of(
            "ptxport.execution.queue-length=3",
            "ptxport.execution.pending-per-client=2",
            "ptxport.execution.max-output=1MB"));
    for (String client : List.of("ann", "bob")) {
      settings.add(
          "ptxport.security.keys.%s.sha256=%s"
              .formatted(client, Sha256.of(client.getBytes(UTF_8))));
      settings.add("ptxport.security.keys.%s.scopes=execute,read".formatted(client));
    }
    node = new EmbeddedNode(settings.toArray(String[]::new));
    api = node.api().withKey("ann");
  }

  @Test
  void listsTheDevicesWithTheDefaultFirst() {
    assertThat(api.get("/devices").json().findValuesAsString("platform"))
        .containsExactly("Intel(R) OpenCL", "Portable Computing Language");
  }

  @Test
  void runsAKernelOnTheNamedDevice() {
    Reply reply = api.postJson("/executions", Requests.of("increment", "device", "PORTABLE"));

    assertThat(reply.status()).isEqualTo(200);
    Requests.assertIncremented(reply);
    assertThat(reply.json().at("/device/id").asString()).startsWith("pocl-cpu-");
    assertThat(reply.json().at("/launches/0/kernelNanos").asLong()).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"stop, trapped, executed `trap`", "crash, crashed, died in launch 1"})
  void reportsHowAKernelEnded(String kernel, String status, String message) {
    Reply reply = api.postJson("/executions", Requests.of(kernel));

    assertThat(Requests.status(reply)).isEqualTo(status);
    assertThat(reply.json().path("message").asString()).contains(message);
  }

  @Test
  void showsAnExecutionOnlyToItsOwner() {
    String location = Requests.start(api, Requests.of("increment"));

    assertThat(api.withKey("bob").get(location).status()).isEqualTo(404);
    assertThat(api.withKey("bob").send("DELETE", location, new byte[0]).status()).isEqualTo(404);
    Requests.assertIncremented(Requests.ending(api, location));
    assertThat(api.withKey("bob").get(location).status()).isEqualTo(404);
    Requests.assertIncremented(api.send("DELETE", location, new byte[0]));
  }

  @Test
  void boundsTheQueueAndCancelsWhatRunsOrWaits() {
    Map<String, Object> spin = Requests.of("spin", "device", "intel");
    Api bob = api.withKey("bob");
    String running = Requests.start(api, spin);
    Requests.awaitRunning(api, running);
    Reply impatient = api.with("Prefer", "wait=1").postJson("/executions", spin);
    assertThat(impatient.status()).isEqualTo(202);
    assertThat(Requests.status(impatient)).isEqualTo("queued");
    String last = Requests.start(bob, Requests.of("increment", "device", "intel"));

    assertThat(api.postJson("/executions", spin).status()).isEqualTo(429);
    assertThat(bob.postJson("/executions", spin).status()).isEqualTo(503);

    for (String location : List.of(impatient.header("Location"), running)) {
      assertThat(Requests.status(api.send("DELETE", location, new byte[0]))).isEqualTo("cancelled");
    }
    Requests.assertIncremented(Requests.ending(bob, last));
    assertThat(Requests.status(api.get(running))).isEqualTo("cancelled");
    assertThat(api.metric("ptxport_executions_seconds_count{status=\"cancelled\"")).isEqualTo(2);
  }

  @Test
  void refusesAtOnceWhatCannotRun() {
    assertRefused(
        Requests.of("increment", "options", Map.of("speed", 3)), 400, "unknown option `speed`");
    assertRefused(Requests.of("increment", "expect", Map.of()), 400, "unknown field `expect`");
    assertRefused(Requests.of("decrement"), 422, "unknown kernel `decrement`");
    assertRefused(Requests.of("increment", "device", "radeon"), 422, "unknown device `radeon`");
    assertRefused(withWords(1 << 20), 422, "name fewer in `read`");
    Map<String, Object> huge = withWords(1L << 36);
    huge.put("read", List.of());
    assertRefused(huge, 422, "no device can run this");

    Reply untranslatable =
        api.postJson("/executions", Requests.of("k", "source", ".version 8.0\n.target sm_70\n?"));
    assertThat(untranslatable.status()).isEqualTo(422);
    assertThat(untranslatable.json().at("/diagnostics/0/line").asInt()).isEqualTo(3);
  }

  private static Map<String, Object> withWords(long count) {
    return Requests.of(
        "increment", "buffers", Map.of("words", Map.of("type", "u32", "count", count)));
  }

  private void assertRefused(Map<String, Object> request, int status, String detail) {
    Reply reply = api.postJson("/executions", request);
    assertThat(reply.detail()).contains(detail);
    assertThat(reply.status()).isEqualTo(status);
  }
}
