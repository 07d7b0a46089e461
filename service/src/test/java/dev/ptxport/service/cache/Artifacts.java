package dev.ptxport.service.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.service.hash.Sha256;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Random;

/** Artifacts that do not compress, and caches that hold them. */
final class Artifacts {
  private Artifacts() {}

  static Artifact numbered(int number) {
    return numbered(number, 1000);
  }

  static Artifact numbered(int number, int size) {
    byte[] spirv = new byte[size];
    new Random(number).nextBytes(spirv);
    return new Artifact(Sha256.of(spirv), spirv, ("{\"n\":" + number + "}").getBytes(UTF_8));
  }

  static ArtifactCache cacheOver(Store... stores) {
    return new ArtifactCache(1 << 20, List.of(stores), new SimpleMeterRegistry());
  }

  /** Which tier answers, or null; any answer must be the artifact itself. */
  static Tier tierOf(Artifact artifact, ArtifactCache cache) {
    ArtifactCache.Hit hit = cache.find(artifact.key());
    if (hit == null) {
      return null;
    }
    assertThat(hit.artifact().spirv()).isEqualTo(artifact.spirv());
    assertThat(hit.artifact().description()).isEqualTo(artifact.description());
    return hit.tier();
  }
}
