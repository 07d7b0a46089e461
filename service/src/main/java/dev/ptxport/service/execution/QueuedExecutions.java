package dev.ptxport.service.execution;

import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.service.security.Client;
import dev.ptxport.service.web.Problem;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The mode {@code queue}: jobs go through Valkey to workers, and any API node knows them all. */
final class QueuedExecutions implements Executions {
  private static final Logger log = LoggerFactory.getLogger(QueuedExecutions.class);
  private static final long POLL_NANOS = Duration.ofSeconds(1).toNanos();

  private final ExecutionProperties properties;
  private final QueueConnection valkey;
  private final JobQueue queue;
  private final Fleet fleet;
  private final Endings endings;
  private final ScheduledExecutorService surveyor =
      Executors.newSingleThreadScheduledExecutor(Thread.ofVirtual().name("queue-survey").factory());

  /** As of the latest survey, so that a scrape never waits for Valkey. */
  private volatile double workers = Double.NaN;

  private volatile double unfinished = Double.NaN;

  QueuedExecutions(ExecutionProperties properties, RedisClient client, ExecutionMeters meters) {
    this.properties = properties;
    valkey = new QueueConnection(client);
    queue = new JobQueue(valkey, properties, meters);
    fleet = new Fleet(valkey);
    endings = new Endings(client);
    meters.gauge("ptxport.executions.workers", () -> workers);
    meters.gauge("ptxport.executions.unfinished", () -> unfinished);
    var _ =
        surveyor.scheduleWithFixedDelay(
            this::survey, 0, properties.lease().toMillis() / 3, TimeUnit.MILLISECONDS);
  }

  @Override
  public List<Device> devices() {
    try {
      Map<Device, Long> backlogs = new LinkedHashMap<>();
      fleet.devices().forEach(device -> backlogs.put(device, queue.backlog(device.id())));
      return Executions.leastBusyFirst(backlogs);
    } catch (RedisException e) {
      throw unavailable(e);
    }
  }

  @Override
  public void submit(String id, Client owner, Planner.Plan plan) {
    try {
      switch (queue.submit(id, owner, plan)) {
        case ACCEPTED -> {}
        case QUEUE_FULL -> throw Executions.queueFull();
        case OVER_SHARE -> throw Executions.overShare(properties.pendingPerClient());
      }
    } catch (RedisException e) {
      throw unavailable(e);
    }
  }

  @Override
  public Optional<Execution> await(String id, Client owner, Duration patience)
      throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    try (Endings.Watch watch = endings.watch(id)) {
      Optional<Execution> execution =
          queue.belongsTo(id, owner) ? queue.find(id) : Optional.empty();
      while (execution.filter(QueuedExecutions::isUnfinished).isPresent()
          && deadline - System.nanoTime() > 0) {
        watch.sleep(Math.min(POLL_NANOS, deadline - System.nanoTime()));
        try {
          execution = queue.find(id);
        } catch (RedisException e) {
          log.debug("Valkey is away, and may come back with the job", e);
        }
      }
      return execution;
    } catch (RedisException e) {
      throw unavailable(e);
    }
  }

  @Override
  public void cancel(String id, Client owner) {
    try {
      if (queue.belongsTo(id, owner)) {
        queue.finish(id, Ending.CANCELLED);
      }
    } catch (RedisException e) {
      throw unavailable(e);
    }
  }

  @Override
  public void close() {
    surveyor.shutdownNow();
    endings.close();
    valkey.close();
  }

  /** Reads the gauges' values, and fails the jobs that no worker is left to run. */
  private void survey() {
    try {
      Set<String> served = fleet.devices().stream().map(Device::id).collect(Collectors.toSet());
      long total = 0;
      for (String deviceId : queue.deviceIds()) {
        if (!served.contains(deviceId)) {
          Ending abandoned = Ending.failed("the workers with its device have all gone");
          queue
              .olderThan(properties.abandonAfter(), deviceId)
              .forEach(id -> queue.finish(id, abandoned));
        }
        total += queue.backlog(deviceId);
      }
      unfinished = (double) total;
      workers = fleet.workers();
    } catch (RuntimeException e) {
      log.debug("Cannot survey the execution queue", e);
      unfinished = Double.NaN;
      workers = Double.NaN;
    }
  }

  private static boolean isUnfinished(Execution execution) {
    return !execution.result().status().isFinal();
  }

  private static Problem unavailable(RedisException cause) {
    log.warn("The execution queue is unavailable: {}", cause.getMessage());
    return Problem.busy("the execution queue is unavailable; try again shortly");
  }
}
