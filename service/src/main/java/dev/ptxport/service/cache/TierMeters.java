package dev.ptxport.service.cache;

import static java.util.Objects.requireNonNull;

import io.github.bucket4j.Bucket;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What has happened to one tier since the node started. */
final class TierMeters {
  private static final Logger log = LoggerFactory.getLogger(TierMeters.class);
  private static final Duration QUIET_PERIOD = Duration.ofMinutes(1);

  final Counter hits;
  final Counter misses;
  final Counter damaged;
  private final Counter failures;
  private final Tier tier;
  private final Supplier<Store.@Nullable Usage> usage;
  private final Bucket warnings =
      Bucket.builder().addLimit(limit -> limit.capacity(1).refillGreedy(1, QUIET_PERIOD)).build();

  record Statistics(
      Tier tier,
      long hits,
      long misses,
      long damaged,
      long failures,
      Store.@Nullable Usage usage) {}

  TierMeters(Tier tier, Supplier<Store.@Nullable Usage> usage, MeterRegistry meters) {
    this.tier = tier;
    this.usage = usage;
    Tags tags = Tags.of("tier", tier.toString());
    hits = meters.counter("ptxport.cache.lookups", tags.and("result", "hit"));
    misses = meters.counter("ptxport.cache.lookups", tags.and("result", "miss"));
    damaged = meters.counter("ptxport.cache.lookups", tags.and("result", "damaged"));
    failures = meters.counter("ptxport.cache.failures", tags);
    if (usage.get() != null) {
      Gauge.builder("ptxport.cache.size", () -> requireNonNull(usage.get()).bytes())
          .tags(tags)
          .baseUnit("bytes")
          .register(meters);
    }
  }

  void failed(IOException cause) {
    failures.increment();
    if (warnings.tryConsume(1)) {
      log.warn("The {} cache failed, and requests go on without it: {}", tier, cause.toString());
    }
  }

  Statistics statistics() {
    return new Statistics(
        tier,
        (long) hits.count(),
        (long) misses.count(),
        (long) damaged.count(),
        (long) failures.count(),
        usage.get());
  }
}
