package dev.ptxport.service.execution;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.sandbox.SandboxedRunner;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one device's jobs from the queue and runs them, one at a time. */
final class WorkerSlot {
  private static final Logger log = LoggerFactory.getLogger(WorkerSlot.class);

  /** How soon a slot notices a cancellation, a shutdown or Valkey's return. */
  private static final Duration TICK = Duration.ofMillis(500);

  private final String deviceId;
  private final JobQueue queue;
  private final SandboxedRunner runner;
  private final ExecutionProperties properties;
  private final ExecutionMeters meters;

  WorkerSlot(
      String deviceId,
      JobQueue queue,
      SandboxedRunner runner,
      ExecutionProperties properties,
      ExecutionMeters meters) {
    this.deviceId = deviceId;
    this.queue = queue;
    this.runner = runner;
    this.properties = properties;
    this.meters = meters;
  }

  /** Returns once {@code open} is false and the current job has ended. */
  void serve(BooleanSupplier open) throws InterruptedException {
    String lastFailure = "";
    while (open.getAsBoolean()) {
      try {
        Optional<JobQueue.Attempt> attempt = queue.take(deviceId, TICK);
        if (attempt.isPresent()) {
          carryOut(attempt.get());
        }
        lastFailure = "";
      } catch (RuntimeException e) {
        // A job that was in hand stays in the queue, and gets another attempt.
        if (!e.toString().equals(lastFailure)) {
          lastFailure = e.toString();
          log.warn("Cannot serve the queue of {}: {}", deviceId, lastFailure);
        }
        Thread.sleep(TICK);
      }
    }
  }

  private void carryOut(JobQueue.Attempt attempt) throws InterruptedException {
    if (attempt.number() > properties.maxAttempts()) {
      String reason =
          "%d workers in a row died or stalled while running it"
              .formatted(properties.maxAttempts());
      queue.finish(attempt.id(), Ending.failed(reason));
      return;
    }
    Optional<Job> job = queue.job(attempt);
    if (job.isEmpty()) {
      return;
    }
    log.atInfo()
        .addKeyValue("execution", attempt.id())
        .addKeyValue("attempt", attempt.number())
        .log("Running a job on {}", deviceId);
    var running = new FutureTask<>(() -> meters.run(runner, job.get()));
    Thread thread = Thread.ofVirtual().start(running);
    while (!thread.join(TICK)) {
      if (!isStillOurs(attempt)) {
        running.cancel(true);
      }
    }
    switch (running.state()) {
      case SUCCESS -> queue.finish(attempt.id(), running.resultNow());
      case FAILED -> log.error("Execution {} failed here", attempt.id(), running.exceptionNow());
      default -> log.info("Execution {} was cancelled or went to another worker", attempt.id());
    }
  }

  /** While Valkey is away, no other worker can have taken the job either. */
  private boolean isStillOurs(JobQueue.Attempt attempt) {
    try {
      return queue.renew(attempt);
    } catch (RedisException e) {
      return true;
    }
  }
}
