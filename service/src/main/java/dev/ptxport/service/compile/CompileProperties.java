package dev.ptxport.service.compile;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The worker pool's bounds.
 *
 * @param threads translations at one time; unset, one for each core
 * @param queueLength translations that may wait for a thread
 * @param deadline the longest that a translation may take, with its wait
 * @param warmUp how long to exercise the node before reporting ready
 */
@ConfigurationProperties("ptxport.compile")
public record CompileProperties(
    @Nullable Integer threads,
    @DefaultValue("256") int queueLength,
    @DefaultValue("60s") Duration deadline,
    @DefaultValue("4s") Duration warmUp) {

  public CompileProperties {
    Assert.isTrue(threads == null || threads > 0, "threads must be at least 1");
    Assert.isTrue(queueLength > 0, "queue-length must be at least 1");
  }

  int threadCount() {
    return requireNonNullElse(threads, Runtime.getRuntime().availableProcessors());
  }
}
