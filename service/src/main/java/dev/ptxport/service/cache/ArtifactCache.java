package dev.ptxport.service.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import dev.ptxport.service.hash.Sha256;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Artifacts by key: in memory, then on disk, then in Valkey. */
public final class ArtifactCache {
  /*
   * A hit in one tier is copied into the nearer ones, once however many clients ask together. A
   * store that fails, or holds a damaged entry, is a miss, and the next translation overwrites the
   * entry. Writes finish before the client is answered, so that its next request hits on any node
   * and nothing waits in the heap.
   */

  /** The key, the record, two array headers and Caffeine's node. */
  private static final int ENTRY_OVERHEAD_BYTES = 256;

  private static final Sha256 NO_ARTIFACT = Sha256.of(new byte[0]);

  public record Hit(Artifact artifact, Tier tier) {}

  private record Level(Store store, TierMeters meters) {}

  private final SingleFlight<Sha256, Optional<Hit>> loads = new SingleFlight<>();
  private final Cache<Sha256, Artifact> memory;
  private final TierMeters memoryMeters;
  private final List<Level> levels;

  ArtifactCache(long memoryBytes, List<Store> stores, MeterRegistry meters) {
    memory =
        Caffeine.newBuilder()
            .maximumWeight(memoryBytes)
            .weigher((Sha256 _, Artifact artifact) -> artifact.size() + ENTRY_OVERHEAD_BYTES)
            .executor(Runnable::run)
            .build();
    Policy.Eviction<Sha256, Artifact> bound = memory.policy().eviction().orElseThrow();
    memoryMeters =
        new TierMeters(
            Tier.MEMORY,
            () ->
                new Store.Usage(
                    memory.estimatedSize(), bound.weightedSize().orElseThrow(), memoryBytes),
            meters);
    levels =
        stores.stream()
            .map(store -> new Level(store, new TierMeters(store.tier(), store::usage, meters)))
            .toList();
  }

  /** Returns null if no tier has the artifact. */
  public @Nullable Hit find(Sha256 key) {
    Artifact artifact = memory.getIfPresent(key);
    if (artifact != null) {
      memoryMeters.hits.increment();
      return new Hit(artifact, Tier.MEMORY);
    }
    memoryMeters.misses.increment();
    return loads.run(key, () -> findBelowMemory(key), UnaryOperator.identity()).orElse(null);
  }

  public void put(Artifact artifact) {
    memory.put(artifact.key(), artifact);
    if (!levels.isEmpty()) {
      write(artifact.key(), EntryFormat.encode(artifact), levels);
    }
  }

  /** Asks each store for an entry that none has, which runs their code and counts as no lookup. */
  public void rehearse() {
    for (Level level : levels) {
      try {
        level.store().read(NO_ARTIFACT);
      } catch (IOException e) {
        // The first real lookup reports it.
      }
    }
  }

  /** Purges the farthest tier first, lest it refill a nearer one. */
  void purge(Set<Tier> tiers) throws IOException {
    for (Level level : levels.reversed()) {
      if (tiers.contains(level.store().tier())) {
        level.store().purge();
      }
    }
    if (tiers.contains(Tier.MEMORY)) {
      memory.invalidateAll();
    }
  }

  List<TierMeters.Statistics> statistics() {
    return Stream.concat(Stream.of(memoryMeters), levels.stream().map(Level::meters))
        .map(TierMeters::statistics)
        .toList();
  }

  private Optional<Hit> findBelowMemory(Sha256 key) {
    for (int i = 0; i < levels.size(); i++) {
      Artifact artifact = load(key, levels.get(i), levels.subList(0, i));
      if (artifact != null) {
        return Optional.of(new Hit(artifact, levels.get(i).store().tier()));
      }
    }
    return Optional.empty();
  }

  private @Nullable Artifact load(Sha256 key, Level level, List<Level> nearer) {
    byte[] entry;
    try {
      entry = level.store().read(key);
    } catch (IOException e) {
      level.meters().failed(e);
      return null;
    }
    if (entry == null) {
      level.meters().misses.increment();
      return null;
    }
    Artifact artifact = EntryFormat.decode(key, entry);
    if (artifact == null) {
      level.meters().damaged.increment();
      return null;
    }
    level.meters().hits.increment();
    memory.put(key, artifact);
    write(key, entry, nearer);
    return artifact;
  }

  private static void write(Sha256 key, byte[] entry, List<Level> targets) {
    for (Level level : targets) {
      try {
        level.store().write(key, entry);
      } catch (IOException e) {
        level.meters().failed(e);
      }
    }
  }
}
