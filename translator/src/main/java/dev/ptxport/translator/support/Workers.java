package dev.ptxport.translator.support;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs one translation's jobs, on the calling thread and on whatever helpers turn up.
 *
 * <p>Jobs wait in one queue. The caller takes jobs from it whenever it grows long or a result is
 * needed, so nothing ever waits for a helper to start, and a busy executor costs only speed.
 * Closing stops all jobs that have not finished.
 */
public final class Workers implements AutoCloseable {
  private static final int JOBS_PER_HELPER = 16;

  private final Executor executor;
  private final int mostHelpers;
  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
  private final AtomicInteger helpers = new AtomicInteger();
  private final Deque<FutureTask<?>> unfinished = new ArrayDeque<>();

  public Workers(Executor executor, int mostHelpers) {
    this.executor = executor;
    this.mostHelpers = mostHelpers;
  }

  /** Starts a job, and returns what waits for its result. */
  public <T> Supplier<T> start(Supplier<T> job) {
    FutureTask<T> task = submit(new FutureTask<>(job::get));
    return () -> await(task);
  }

  private <T> FutureTask<T> submit(FutureTask<T> task) {
    while (!unfinished.isEmpty() && unfinished.getFirst().isDone()) {
      unfinished.removeFirst();
    }
    unfinished.add(task);
    queue.add(task);
    recruit();
    if (queue.size() > JOBS_PER_HELPER * mostHelpers) {
      runNext();
    }
    return task;
  }

  /** The results of {@code job} on each item, in their order. */
  public <T, R> List<R> map(List<T> items, Function<T, R> job) {
    List<Supplier<R>> results = items.stream().map(item -> start(() -> job.apply(item))).toList();
    return results.stream().map(Supplier::get).toList();
  }

  public <T> void forEach(List<T> items, Consumer<T> job) {
    items.stream()
        .map(item -> submit(new FutureTask<>(() -> job.accept(item), item)))
        .toList()
        .forEach(this::await);
  }

  private void recruit() {
    if (helpers.get() >= mostHelpers) {
      return;
    }
    helpers.incrementAndGet();
    try {
      executor.execute(this::help);
    } catch (RejectedExecutionException _) {
      helpers.decrementAndGet();
    }
  }

  private void help() {
    for (Runnable job = queue.poll(); job != null; job = queue.poll()) {
      job.run();
    }
    helpers.decrementAndGet();
  }

  private boolean runNext() {
    Cancellation.check();
    Runnable job = queue.poll();
    if (job != null) {
      job.run();
    }
    return job != null;
  }

  private <T> T await(FutureTask<T> task) {
    while (!task.isDone() && runNext()) {
      // Working is better than waiting.
    }
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the translation was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    }
  }

  @Override
  public void close() {
    queue.clear();
    unfinished.forEach(task -> task.cancel(true));
  }
}
