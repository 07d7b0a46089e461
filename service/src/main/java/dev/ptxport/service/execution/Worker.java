package dev.ptxport.service.execution;

import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.sandbox.SandboxedRunner;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.NestedExceptionUtils;

/** A node that advertises its devices and serves their queues. It finishes its jobs to stop. */
final class Worker implements SmartLifecycle {
  private static final Logger log = LoggerFactory.getLogger(Worker.class);

  /** A slot renews its lease twice a second, and a job whose lease lapses runs again elsewhere. */
  private static final Duration SHORTEST_LEASE = Duration.ofSeconds(2);

  private final String name = UUID.randomUUID().toString();
  private final ExecutionProperties properties;
  private final RedisClient client;
  private final SandboxedRunner runner;
  private final ExecutionMeters meters;
  private final Fleet fleet;
  private final ExecutorService slots = Executors.newCachedThreadPool();
  private final ScheduledExecutorService advertiser = Executors.newSingleThreadScheduledExecutor();
  private volatile boolean running;
  private volatile boolean advertised;

  Worker(
      ExecutionProperties properties,
      RedisClient client,
      SandboxedRunner runner,
      ExecutionMeters meters) {
    if (properties.lease().compareTo(SHORTEST_LEASE) < 0) {
      throw new InvalidConfigurationPropertyValueException(
          "ptxport.execution.lease", properties.lease(), "It must be at least 2s.");
    }
    this.properties = properties;
    this.client = client;
    this.runner = runner;
    this.meters = meters;
    fleet = new Fleet(new QueueConnection(client));
  }

  @Override
  public void start() {
    running = true;
    for (Device device : runner.devices()) {
      for (int i = 0; i < properties.concurrency(); i++) {
        slots.execute(() -> serve(device));
      }
    }
    long period = properties.lease().toMillis() / 5;
    var _ =
        advertiser.scheduleWithFixedDelay(
            () -> advertise(properties.lease()), 0, period, TimeUnit.MILLISECONDS);
  }

  @Override
  public void stop() {
    running = false;
    advertiser.close();
    advertise(Duration.ZERO);
    slots.close();
    fleet.valkey().close();
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  /** Whether the fleet knows of this worker. */
  boolean isReady() {
    return running && advertised;
  }

  private void serve(Device device) {
    try (var valkey = new QueueConnection(client)) {
      new WorkerSlot(
              device.id(), new JobQueue(valkey, properties, meters), runner, properties, meters)
          .serve(this::isRunning);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void advertise(Duration lease) {
    try {
      fleet.advertise(name, runner.devices(), lease);
      if (!advertised) {
        log.info("Joined the fleet as {}", name);
      }
      advertised = true;
    } catch (RedisException e) {
      advertised = false;
      log.warn(
          "Cannot reach Valkey: {}", NestedExceptionUtils.getMostSpecificCause(e).getMessage());
    }
  }
}
