package dev.ptxport.service.compile;

import dev.ptxport.service.cache.Artifact;
import dev.ptxport.service.cache.ArtifactCache;
import dev.ptxport.translator.api.Phase;
import java.util.Map;

/**
 * An artifact, and how one request came by it.
 *
 * @param phaseNanos the translator's time, if it ran
 */
record Compiled(Artifact artifact, CacheStatus status, Map<Phase, Long> phaseNanos) {

  static Compiled of(ArtifactCache.Hit hit) {
    CacheStatus status =
        switch (hit.tier()) {
          case MEMORY -> CacheStatus.MEMORY;
          case DISK -> CacheStatus.DISK;
          case VALKEY -> CacheStatus.VALKEY;
        };
    return new Compiled(hit.artifact(), status, Map.of());
  }

  /** The same result, for a request that waited for another's. */
  Compiled shared() {
    return status == CacheStatus.STORED
        ? new Compiled(artifact, CacheStatus.COLLAPSED, phaseNanos)
        : this;
  }

  /** The values of RFC 9211's {@code Cache-Status}. */
  enum CacheStatus {
    MEMORY("ptxport; hit; detail=memory"),
    DISK("ptxport; hit; detail=disk"),
    VALKEY("ptxport; hit; detail=valkey"),
    STORED("ptxport; fwd=miss; stored"),
    COLLAPSED("ptxport; fwd=miss; collapsed"),
    BYPASSED("ptxport; fwd=bypass");

    final String header;

    CacheStatus(String header) {
      this.header = header;
    }
  }
}
