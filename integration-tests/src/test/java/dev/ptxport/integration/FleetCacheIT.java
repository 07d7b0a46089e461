package dev.ptxport.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.ValkeyServer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Two API nodes that share one Valkey. */
class FleetCacheIT {
  private static final String TRANSLATIONS = "ptxport_translations_seconds_count";

  @AutoClose
  private static final ValkeyServer valkey = ValkeyServer.start("--requirepass", "s3cret");

  @AutoClose private static final Node first = Node.serve(settings());
  @AutoClose private static final Node second = Node.serve(settings());

  /** The timeout is long so that a busy machine is not taken for a slow Valkey. */
  private static Map<String, String> settings() {
    return Map.of(
        "PTXPORT_VALKEY_URL",
        "redis://:s3cret@127.0.0.1:" + valkey.port(),
        "PTXPORT_CACHE_VALKEY_TIMEOUT",
        "30s");
  }

  @Test
  void aModuleTranslatedOnOneNodeHitsOnEveryTierOfTheOther() {
    String source = Modules.fresh(20);
    Api other = second.api();
    Reply translated = first.api().compile(source);
    double translationsBefore = other.metric(TRANSLATIONS);

    Reply fromValkey = other.compile(source);
    Reply fromMemory = other.compile(source);
    other.send("DELETE", "/cache?tiers=memory", new byte[0]);
    Reply fromDisk = other.get(translated.header("Content-Location"));

    assertThat(List.of(fromValkey, fromMemory, fromDisk))
        .allSatisfy(reply -> assertThat(reply.body()).isEqualTo(Modules.spirvOf(source)))
        .map(Reply::cacheStatus)
        .containsExactly(
            "ptxport; hit; detail=valkey",
            "ptxport; hit; detail=memory",
            "ptxport; hit; detail=disk");
    assertThat(other.metric(TRANSLATIONS)).isEqualTo(translationsBefore);
  }

  @Test
  void twoHundredIdenticalRequestsTranslateOnce() {
    String source = Modules.fresh(300);
    Api api = first.api().unchecked();
    double before = api.metric(TRANSLATIONS);

    List<Reply> replies = Clients.together(200, _ -> api.compile(source));

    byte[] expected = Modules.spirvOf(source);
    assertThat(replies).allMatch(reply -> Arrays.equals(reply.body(), expected));
    assertThat(replies).filteredOn(reply -> reply.cacheStatus().endsWith("stored")).hasSize(1);
    assertThat(api.metric(TRANSLATIONS)).isEqualTo(before + 1);
  }

  @Test
  void killingValkeyUnderLoadFailsNoCompileAndTheFleetRecovers() {
    List<Api> apis = List.of(first.api().unchecked(), second.api().unchecked());

    Clients.together(
        8,
        client -> {
          for (int round = 0; round < 30; round++) {
            if (client == 0 && round == 5) {
              valkey.kill();
            }
            String source = Modules.fresh(3);
            assertThat(apis.get(client % 2).compile(source).body())
                .isEqualTo(Modules.spirvOf(source));
          }
          return client;
        });
    assertThat(apis.getFirst().metric("ptxport_cache_failures_total{tier=\"valkey\"}"))
        .isPositive();

    valkey.restart();
    await("a hit across the nodes")
        .atMost(Node.PATIENCE)
        .until(() -> {
          String source = Modules.fresh();
          apis.getFirst().compile(source);
          return apis.getLast().compile(source).cacheStatus().endsWith("valkey");
        });
    assertThat(first.log()).contains("The valkey cache failed").doesNotContain("s3cret");
  }
}
