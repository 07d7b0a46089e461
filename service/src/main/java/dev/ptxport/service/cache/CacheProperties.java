package dev.ptxport.service.cache;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The cache's bounds.
 *
 * @param memorySize unset, an eighth of the heap
 * @param diskSize zero turns the disk tier off
 * @param valkeyTimeout the longest that one read or write of Valkey may hold up a request
 * @param valkeyTtl how long an entry stays in Valkey after its last use
 */
@ConfigurationProperties("ptxport.cache")
public record CacheProperties(
    @Nullable DataSize memorySize,
    String directory,
    @DefaultValue("10GB") DataSize diskSize,
    @DefaultValue("500ms") Duration valkeyTimeout,
    @DefaultValue("30d") Duration valkeyTtl) {

  private static final int HEAP_SHARE = 8;

  long memoryBytes() {
    return memorySize == null
        ? Runtime.getRuntime().maxMemory() / HEAP_SHARE
        : memorySize.toBytes();
  }
}
