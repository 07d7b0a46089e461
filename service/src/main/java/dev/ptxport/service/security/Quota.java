package dev.ptxport.service.security;

import dev.ptxport.service.web.Problem;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import org.springframework.http.HttpStatus;
import org.springframework.util.Assert;

/** How fast, and how much at once, one client may ask this node to work. */
public final class Quota {
  static final String ATTRIBUTE = Quota.class.getName();

  private final int requestsPerSecond;
  private final Bucket rate;
  private final Bulkhead concurrency;

  Quota(int requestsPerSecond, int concurrentRequests) {
    Assert.isTrue(requestsPerSecond > 0 && concurrentRequests > 0, "a quota must be at least 1");
    this.requestsPerSecond = requestsPerSecond;
    rate =
        Bucket.builder()
            .addLimit(limit ->
                limit
                    .capacity(requestsPerSecond)
                    .refillGreedy(requestsPerSecond, Duration.ofSeconds(1)))
            .build();
    concurrency =
        Bulkhead.of(
            "client", BulkheadConfig.custom().maxConcurrentCalls(concurrentRequests).build());
  }

  /** Counts one more piece of work within a request, and waits until the rate allows it. */
  public static void pace(HttpServletRequest request) throws InterruptedException {
    if (request.getAttribute(ATTRIBUTE) instanceof Quota quota) {
      quota.rate.asBlocking().consume(1);
    }
  }

  /** Admits a request, which must later {@link #leave}, or throws a 429. */
  void enter() {
    ConsumptionProbe probe = rate.tryConsumeAndReturnRemaining(1);
    if (!probe.isConsumed()) {
      throw exceeded(requestsPerSecond + " requests a second")
          .retryAfter(Duration.ofNanos(probe.getNanosToWaitForRefill()));
    }
    if (!concurrency.tryAcquirePermission()) {
      throw exceeded(concurrency.getBulkheadConfig().getMaxConcurrentCalls() + " requests at once")
          .retryAfter(Duration.ofSeconds(1));
    }
  }

  void leave() {
    concurrency.onComplete();
  }

  private static Problem exceeded(String limit) {
    return new Problem(HttpStatus.TOO_MANY_REQUESTS, "this client's quota is " + limit);
  }
}
