package dev.ptxport.service.compile;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ptxport.service.web.Failures;
import dev.ptxport.service.web.Problem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** The only threads that translate. */
@Component
final class WorkerPool implements AutoCloseable {
  /*
   * Requests run on virtual threads, which nothing pre-empts, so heavy work goes to these platform
   * threads and cache hits keep flowing. A request waits for its job and enforces the deadline: a
   * job still queued is removed, and one running is interrupted, which stops the translator. A full
   * queue refuses at once. The sources in the queue are bounded in bytes by Uploads.
   *
   * Helpers take a share of a large module's functions. They have no queue: when all are busy, the
   * job's own thread does the work.
   */

  private final ThreadPoolExecutor workers;
  private final ThreadPoolExecutor helpers;
  private final Duration deadline;
  private final Counter refused;
  private final Counter expired;

  WorkerPool(CompileProperties properties, MeterRegistry meters) {
    int threads = properties.threadCount();
    workers = pool("translator-", threads, new ArrayBlockingQueue<>(properties.queueLength()));
    helpers = pool("translator-helper-", Math.max(1, threads - 1), new SynchronousQueue<>());
    deadline = properties.deadline();
    refused = meters.counter("ptxport.pool.dropped", "reason", "full");
    expired = meters.counter("ptxport.pool.dropped", "reason", "deadline");
    Gauge.builder("ptxport.pool.threads", () -> threads).register(meters);
    Gauge.builder("ptxport.pool.active", workers::getActiveCount).register(meters);
    Gauge.builder("ptxport.pool.queued", () -> workers.getQueue().size()).register(meters);
  }

  Executor helpers() {
    return helpers;
  }

  /** Waits for {@code job}'s result, or throws a 503 when full and a 504 at the deadline. */
  <T> T run(Supplier<T> job) {
    var task = new FutureTask<T>(job::get);
    try {
      workers.execute(task);
      return task.get(deadline.toNanos(), NANOSECONDS);
    } catch (RejectedExecutionException e) {
      throw full();
    } catch (TimeoutException e) {
      throw workers.remove(task) ? full() : tooSlow();
    } catch (InterruptedException e) {
      throw Problem.interrupted();
    } catch (ExecutionException e) {
      throw Failures.asProblem(requireNonNull(e.getCause()));
    } finally {
      task.cancel(true);
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
    helpers.shutdownNow();
  }

  private Problem full() {
    refused.increment();
    return Problem.busy("this node's queue is full; try again shortly");
  }

  private Problem tooSlow() {
    expired.increment();
    return new Problem(
        HttpStatus.GATEWAY_TIMEOUT,
        "the translation was stopped after %d ms; select `kernels`, or raise ptxport.compile.deadline"
            .formatted(deadline.toMillis()));
  }

  private static ThreadPoolExecutor pool(String name, int threads, BlockingQueue<Runnable> queue) {
    ThreadFactory factory = Thread.ofPlatform().name(name, 1).daemon().factory();
    return new ThreadPoolExecutor(threads, threads, 0, NANOSECONDS, queue, factory);
  }
}
