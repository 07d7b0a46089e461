package dev.ptxport.service.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.service.security.Client;
import dev.ptxport.service.testing.ValkeyServer;
import io.lettuce.core.RedisClient;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** The queue when workers fall silent. No job here reaches a device. */
class JobQueueTest {
  private static final Device DEVICE =
      new Device("gone", "p", "n", "cpu", "1", "1.4", 1, 1, 1, 1, List.of());
  private static final Planner.Plan PLAN =
      new Planner.Plan(DEVICE, new Job(DEVICE.id(), List.of(), List.of(), List.of()));
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final ExecutionProperties properties =
      new Binder(
              new MapConfigurationPropertySource(
                  Map.of("e.lease", "150ms", "e.abandon-after", "1ms")))
          .bindOrCreate("e", ExecutionProperties.class);
  private final ValkeyServer valkey = ValkeyServer.start();
  private final RedisClient client = RedisClient.create(valkey.url());
  private final ExecutionMeters meters = new ExecutionMeters(new SimpleMeterRegistry());
  private final JobQueue queue = new JobQueue(new QueueConnection(client), properties, meters);

  @AfterEach
  void stop() {
    client.shutdown(Duration.ZERO, PATIENCE);
    valkey.close();
  }

  @Test
  void aJobOutlivesItsWorkersOnlySoOften() throws InterruptedException {
    queue.submit("id", Client.ANONYMOUS, PLAN);

    List<JobQueue.Attempt> attempts = List.of(take(), take(), take());
    assertThat(attempts).extracting(JobQueue.Attempt::number).containsExactly(1L, 2L, 3L);
    assertThat(attempts).extracting(queue::renew).containsExactly(false, false, true);

    long deadline = System.nanoTime() + PATIENCE.toNanos();
    new WorkerSlot(DEVICE.id(), queue, null, properties, meters)
        .serve(() -> queue.backlog(DEVICE.id()) > 0 && deadline - System.nanoTime() > 0);

    assertThat(queue.find("id").orElseThrow().result().message())
        .startsWith("3 workers in a row died");
  }

  @Test
  void aJobFailsOnceItsWorkersHaveAllGone() throws InterruptedException {
    try (var executions = new QueuedExecutions(properties, client, meters)) {
      executions.submit("id", Client.ANONYMOUS, PLAN);

      Result result = executions.await("id", Client.ANONYMOUS, PATIENCE).orElseThrow().result();

      assertThat(result.status()).isEqualTo(Status.FAILED);
      assertThat(result.message()).contains("have all gone");
    }
  }

  private JobQueue.Attempt take() {
    return await()
        .atMost(PATIENCE)
        .until(() -> queue.take(DEVICE.id(), Duration.ofMillis(1)), Optional::isPresent)
        .orElseThrow();
  }
}
