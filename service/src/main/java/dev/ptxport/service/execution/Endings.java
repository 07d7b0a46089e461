package dev.ptxport.service.execution;

import io.lettuce.core.RedisClient;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Wakes the requests that wait for an execution. A notice can be lost, so they also poll. */
final class Endings implements AutoCloseable {
  private final RedisClient client;
  private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
  private @Nullable StatefulRedisPubSubConnection<String, String> connection;

  Endings(RedisClient client) {
    this.client = client;
  }

  Watch watch(String id) {
    subscribe();
    var watch = new Watch(id);
    watches.add(watch);
    return watch;
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      connection.close();
    }
  }

  /** The client subscribes again by itself whenever it reconnects. */
  private synchronized void subscribe() {
    if (connection != null) {
      return;
    }
    StatefulRedisPubSubConnection<String, String> opened = client.connectPubSub();
    opened.addListener(
        new RedisPubSubAdapter<>() {
          @Override
          public void message(String channel, String id) {
            watches.stream()
                .filter(watch -> watch.id.equals(id))
                .forEach(watch -> watch.notices.release());
          }
        });
    connection = opened;
    opened.sync().subscribe(JobQueue.ENDED_CHANNEL);
  }

  final class Watch implements AutoCloseable {
    private final String id;
    private final Semaphore notices = new Semaphore(0);

    private Watch(String id) {
      this.id = id;
    }

    /** Returns at a notice, or after {@code nanos}. */
    void sleep(long nanos) throws InterruptedException {
      var _ = notices.tryAcquire(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
      watches.remove(this);
    }
  }
}
