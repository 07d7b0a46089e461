package dev.ptxport.service.execution;

import static java.util.Objects.requireNonNull;

import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.runner.sandbox.SandboxedRunner;
import dev.ptxport.service.security.Client;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The mode {@code local}: a queue for each of this machine's devices, in this process. */
final class LocalExecutions implements Executions {
  /*
   * An execution is in `unfinished` until exactly one of its device's thread and a cancelling
   * request moves it to `results`. The lock on this object guards both, and is never held while a
   * job runs. Unfinished jobs and kept results may each take a share of the heap.
   */

  private static final Logger log = LoggerFactory.getLogger(LocalExecutions.class);
  private static final long HEAP_SHARE = Runtime.getRuntime().maxMemory() / 8;

  private final ExecutionProperties properties;
  private final SandboxedRunner runner;
  private final ExecutionMeters meters;
  private final Map<String, ThreadPoolExecutor> threadsByDevice = new HashMap<>();
  private final Map<String, Unfinished> unfinished = new HashMap<>();
  private final KeptResults results;

  LocalExecutions(ExecutionProperties properties, SandboxedRunner runner, ExecutionMeters meters) {
    this.properties = properties;
    this.runner = runner;
    this.meters = meters;
    results = new KeptResults(HEAP_SHARE, properties.resultTtl(), InstantSource.system());
    for (Device device : runner.devices()) {
      int count = properties.concurrency();
      threadsByDevice.put(
          device.id(),
          new ThreadPoolExecutor(
              count,
              count,
              0,
              TimeUnit.SECONDS,
              new LinkedBlockingQueue<>(),
              Thread.ofVirtual().name(device.id()).factory()));
    }
    meters.gauge("ptxport.executions.unfinished", () -> count(_ -> true));
  }

  @Override
  public List<Device> devices() {
    Map<Device, Long> backlogs = new LinkedHashMap<>();
    runner.devices().forEach(device -> backlogs.put(device, backlog(device)));
    return Executions.leastBusyFirst(backlogs);
  }

  @Override
  public synchronized void submit(String id, Client owner, Planner.Plan plan) {
    if (count(other -> other.owner.equals(owner)) >= properties.pendingPerClient()) {
      throw Executions.overShare(properties.pendingPerClient());
    }
    long heldBytes =
        unfinished.values().stream().mapToLong(other -> other.plan.job().inputBytes()).sum();
    if (backlog(plan.device()) >= properties.queueLength() || heldBytes > HEAP_SHARE) {
      throw Executions.queueFull();
    }
    var execution = new Unfinished(id, owner, plan);
    threadsFor(plan.device()).execute(execution.task);
    unfinished.put(id, execution);
  }

  @Override
  public Optional<Execution> await(String id, Client owner, Duration patience)
      throws InterruptedException {
    Unfinished execution;
    synchronized (this) {
      execution = unfinished.get(id);
      if (execution == null || !execution.owner.equals(owner)) {
        return results.find(id, owner);
      }
    }
    var _ = execution.ended.await(patience.toNanos(), TimeUnit.NANOSECONDS);
    return Optional.of(execution.snapshot());
  }

  @Override
  public synchronized void cancel(String id, Client owner) {
    Unfinished execution = unfinished.get(id);
    if (execution != null && execution.owner.equals(owner)) {
      execution.finish(Ending.CANCELLED);
      execution.task.cancel(true);
      threadsFor(execution.plan.device()).remove(execution.task);
    }
  }

  @Override
  public void close() {
    runner.close();
    threadsByDevice.values().forEach(ThreadPoolExecutor::shutdownNow);
  }

  private ThreadPoolExecutor threadsFor(Device device) {
    return requireNonNull(threadsByDevice.get(device.id()));
  }

  private long backlog(Device device) {
    return count(execution -> execution.plan.device().equals(device));
  }

  private synchronized long count(Predicate<Unfinished> filter) {
    return unfinished.values().stream().filter(filter).count();
  }

  private final class Unfinished {
    final String id;
    final Client owner;
    final Planner.Plan plan;
    final FutureTask<Boolean> task = new FutureTask<>(this::run, true);
    final CountDownLatch ended = new CountDownLatch(1);
    private volatile Result result = Result.of(Status.QUEUED, null);

    Unfinished(String id, Client owner, Planner.Plan plan) {
      this.id = id;
      this.owner = owner;
      this.plan = plan;
    }

    Execution snapshot() {
      return new Execution(id, plan.device(), result);
    }

    /** Only the first call counts. */
    void finish(Ending ending) {
      synchronized (LocalExecutions.this) {
        if (unfinished.remove(id) != null) {
          result = ending.result();
          results.keep(owner, snapshot());
          meters.count(ending);
          ended.countDown();
        }
      }
    }

    private void run() {
      synchronized (LocalExecutions.this) {
        if (result.status().isFinal()) {
          return;
        }
        result = Result.of(Status.RUNNING, null);
      }
      try {
        finish(meters.run(runner, plan.job()));
      } catch (InterruptedException e) {
        finish(Ending.failed("the service shut down"));
      } catch (RuntimeException e) {
        log.error("Execution {} failed", id, e);
        finish(Ending.failed("the runner failed; the node's log has the details"));
      }
    }
  }
}
