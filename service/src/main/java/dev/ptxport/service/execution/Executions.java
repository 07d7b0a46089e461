package dev.ptxport.service.execution;

import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.service.security.Client;
import dev.ptxport.service.web.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;

/** Where accepted jobs wait, run and leave their results. Each belongs to one client. */
interface Executions extends AutoCloseable {
  /** The devices that take jobs now. Of those that are about as fast, the least busy is first. */
  List<Device> devices();

  /**
   * Queues a job.
   *
   * @throws Problem if the queue or the client's share of it is full
   */
  void submit(String id, Client owner, Planner.Plan plan);

  /** The execution once it has ended or {@code patience} has passed; empty if not the owner's. */
  Optional<Execution> await(String id, Client owner, Duration patience) throws InterruptedException;

  /** Ends the execution, unless it has ended or is not the owner's. */
  void cancel(String id, Client owner);

  @Override
  void close();

  static List<Device> leastBusyFirst(Map<Device, Long> backlogs) {
    return backlogs.keySet().stream()
        .sorted(Device.PREFERENCE.thenComparing(device -> backlogs.getOrDefault(device, 0L)))
        .toList();
  }

  static Problem queueFull() {
    return Problem.busy("the device's queue is full; try again shortly");
  }

  static Problem overShare(int limit) {
    return new Problem(
            HttpStatus.TOO_MANY_REQUESTS,
            "a client may have %d unfinished executions; wait for one to end".formatted(limit))
        .retryAfter(Duration.ofSeconds(1));
  }
}
