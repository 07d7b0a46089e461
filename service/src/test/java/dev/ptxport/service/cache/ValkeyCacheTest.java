package dev.ptxport.service.cache;

import static dev.ptxport.service.cache.Artifacts.cacheOver;
import static dev.ptxport.service.cache.Artifacts.numbered;
import static dev.ptxport.service.cache.Artifacts.tierOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.ValkeyServer;
import io.lettuce.core.RedisClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValkeyCacheTest {
  private static final Duration PATIENT = Duration.ofSeconds(30);

  @AutoClose private final ValkeyServer valkey = ValkeyServer.start();
  @AutoClose private final RedisClient client = RedisClient.create(valkey.url());
  private final Artifact artifact = numbered(0);

  @Test
  void aHitFillsTheNearerTiers(@TempDir Path directory) {
    cacheOver(store(PATIENT)).put(artifact);
    ArtifactCache other = cacheOver(new DiskStore(directory, 1 << 20), store(PATIENT));

    assertThat(tierOf(artifact, other)).isEqualTo(Tier.VALKEY);
    assertThat(tierOf(artifact, other)).isEqualTo(Tier.MEMORY);
    assertThat(tierOf(artifact, cacheOver(new DiskStore(directory, 1 << 20)))).isEqualTo(Tier.DISK);
  }

  @Test
  void aHitRenewsOnlyAnEntryThatHasAged() {
    Store store = store(PATIENT);
    cacheOver(store).put(artifact);
    String aged = valkey.call(commands -> commands.randomkey());
    valkey.call(commands -> commands.expire(aged, Duration.ofMinutes(30)));
    cacheOver(store).put(numbered(1));
    valkey.call(commands -> commands.configResetstat());

    assertThat(tierOf(numbered(1), cacheOver(store))).isEqualTo(Tier.VALKEY);
    assertThat(tierOf(artifact, cacheOver(store))).isEqualTo(Tier.VALKEY);

    await().atMost(PATIENT).until(() -> valkey.call(commands -> commands.ttl(aged)) > 30 * 60);
    String calls = valkey.call(commands -> commands.info("commandstats"));
    assertThat(calls).contains("cmdstat_pexpire:calls=1,");
  }

  @Test
  void aDamagedEntryIsAMissUntilTheNextWrite() {
    Store store = store(PATIENT);
    cacheOver(store).put(artifact);
    String key = valkey.call(commands -> commands.randomkey());

    valkey.call(commands -> commands.setrange(key, 100, "damage"));
    assertThat(tierOf(artifact, cacheOver(store))).isNull();
    valkey.call(commands -> commands.del(key) + commands.lpush(key, "another type"));
    assertThat(tierOf(artifact, cacheOver(store))).isNull();

    cacheOver(store).put(artifact);
    assertThat(tierOf(artifact, cacheOver(store))).isEqualTo(Tier.VALKEY);
  }

  @Test
  void aFullServerRefusesWritesButStillHits() {
    Store store = store(PATIENT);
    cacheOver(store).put(artifact);
    valkey.call(commands -> commands.configSet("maxmemory", "1"));

    ArtifactCache cache = cacheOver(store);
    for (int i = 1; i <= 10; i++) {
      cache.put(numbered(i));
    }

    assertThat(cache.statistics().getLast().failures()).isEqualTo(10);
    assertThat(tierOf(artifact, cache)).isEqualTo(Tier.VALKEY);
  }

  @Test
  void evictionAndPurgeSpareOtherKeys() throws IOException {
    valkey.call(commands ->
        commands.configSet(Map.of("maxmemory", "4mb", "maxmemory-policy", "volatile-lru")));
    valkey.call(commands -> commands.xadd("queue", "job", "1"));
    ArtifactCache cache = cacheOver(store(PATIENT));

    for (int i = 0; i < 100; i++) {
      cache.put(numbered(i, 100_000));
    }
    long kept = valkey.call(commands -> commands.dbsize());
    cache.purge(Set.of(Tier.VALKEY));

    assertThat(kept).isBetween(2L, 50L);
    List<String> left = valkey.call(commands -> commands.keys("*"));
    assertThat(left).containsExactly("queue");
  }

  @Test
  void aStalledServerIsSkippedAndThenUsedAgain() {
    cacheOver(store(PATIENT)).put(artifact);
    Store store = store(Duration.ofMillis(200));
    valkey.call(commands -> commands.clientPause(600_000));

    await()
        .atMost(PATIENT)
        .untilAsserted(() ->
            assertThatThrownBy(() -> store.read(artifact.key())).hasMessageContaining("skipped"));
    assertThat(tierOf(artifact, cacheOver(store))).isNull();

    valkey.restart();
    await()
        .atMost(PATIENT.multipliedBy(2))
        .until(() -> {
          cacheOver(store).put(artifact);
          return tierOf(artifact, cacheOver(store)) == Tier.VALKEY;
        });
  }

  private Store store(Duration timeout) {
    return new ValkeyStore(client, timeout, Duration.ofDays(1));
  }
}
