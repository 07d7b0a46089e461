package dev.ptxport.service.cache;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.web.Problem;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.lettuce.core.KeyScanCursor;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanCursor;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** The entries that the whole fleet shares. */
final class ValkeyStore implements Store {
  /*
   * No call waits longer than the timeout. After a few failed or slow calls the circuit breaker
   * opens, and requests skip Valkey until a trial call succeeds. Opening also drops the
   * connection, and with it the commands that a stalled server would let pile up in the heap.
   *
   * Every entry has an expiry, so that under `volatile-lru` Valkey evicts the cache and never the
   * execution queue, whose keys have none.
   */

  private static final String PREFIX = "ptxport:cache:" + EntryFormat.NAME + ":";
  private static final RedisCodec<String, byte[]> CODEC =
      RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
  private static final int CALLS_JUDGED = 4;
  private static final Duration REST = Duration.ofSeconds(2);
  private static final int KEYS_PER_SCAN = 1000;
  private static final int RENEWALS_PER_TTL = 30;

  private final RedisClient client;
  private final Duration timeout;
  private final Duration ttl;
  private final CircuitBreaker breaker;
  private CompletableFuture<StatefulRedisConnection<String, byte[]>> connection;

  ValkeyStore(RedisClient client, Duration timeout, Duration ttl) {
    this.client = client;
    this.timeout = timeout;
    this.ttl = ttl;
    breaker =
        CircuitBreaker.of(
            "valkey",
            CircuitBreakerConfig.custom()
                .slidingWindowSize(CALLS_JUDGED)
                .minimumNumberOfCalls(CALLS_JUDGED)
                .slowCallDurationThreshold(timeout.dividedBy(2))
                .waitDurationInOpenState(REST)
                .permittedNumberOfCallsInHalfOpenState(1)
                // A server that refuses a write because it is full still answers reads.
                .recordException(e ->
                    !(NestedExceptionUtils.getMostSpecificCause(e)
                        instanceof RedisCommandExecutionException))
                .build());
    breaker
        .getEventPublisher()
        .onStateTransition(event -> {
          if (event.getStateTransition().getToState() == CircuitBreaker.State.OPEN) {
            reconnect();
          }
        });
    connection = connect();
  }

  @Override
  public Tier tier() {
    return Tier.VALKEY;
  }

  @Override
  public byte @Nullable [] read(Sha256 key) throws IOException {
    return call(commands -> {
      RedisFuture<byte[]> entry = commands.get(PREFIX + key);
      var _ =
          entry.thenAccept(found -> {
            if (found != null) {
              renewIfDue(commands, PREFIX + key);
            }
          });
      return entry;
    });
  }

  @Override
  public void write(Sha256 key, byte[] entry) throws IOException {
    call(commands -> commands.set(PREFIX + key, entry, SetArgs.Builder.px(ttl)));
  }

  @Override
  public void purge() throws IOException {
    ScanArgs entries = ScanArgs.Builder.matches(PREFIX + "*").limit(KEYS_PER_SCAN);
    ScanCursor cursor = ScanCursor.INITIAL;
    while (!cursor.isFinished()) {
      ScanCursor from = cursor;
      KeyScanCursor<String> page = call(commands -> commands.scan(from, entries));
      if (!page.getKeys().isEmpty()) {
        call(commands -> commands.unlink(page.getKeys().toArray(String[]::new)));
      }
      cursor = page;
    }
  }

  @Override
  public @Nullable Usage usage() {
    return null;
  }

  /**
   * Nobody waits for this. A renewal is a write, which a durable server first syncs to its disk.
   */
  private void renewIfDue(RedisAsyncCommands<String, byte[]> commands, String name) {
    long due = ttl.minus(ttl.dividedBy(RENEWALS_PER_TTL)).toMillis();
    var _ =
        commands
            .pttl(name)
            .thenAccept(left -> {
              if (left < due) {
                var _ = commands.pexpire(name, ttl);
              }
            });
  }

  private <T> T call(Function<RedisAsyncCommands<String, byte[]>, RedisFuture<T>> command)
      throws IOException {
    try {
      return breaker.executeCallable(() ->
          connection()
              .thenCompose(open -> command.apply(open.async()))
              .get(timeout.toNanos(), NANOSECONDS));
    } catch (CallNotPermittedException e) {
      throw new IOException("skipped after recent failures", e);
    } catch (TimeoutException e) {
      throw new IOException("no answer within %d ms".formatted(timeout.toMillis()), e);
    } catch (InterruptedException e) {
      throw Problem.interrupted();
    } catch (Exception e) {
      throw new IOException(NestedExceptionUtils.getMostSpecificCause(e).getMessage(), e);
    }
  }

  private synchronized CompletableFuture<StatefulRedisConnection<String, byte[]>> connection() {
    if (connection.isCompletedExceptionally()) {
      connection = connect();
    }
    return connection;
  }

  private synchronized void reconnect() {
    if (connection.state() == Future.State.SUCCESS) {
      var _ = connection.resultNow().closeAsync();
      connection = connect();
    }
  }

  private CompletableFuture<StatefulRedisConnection<String, byte[]>> connect() {
    return CompletableFuture.supplyAsync(() -> client.connect(CODEC), Thread::startVirtualThread);
  }
}
