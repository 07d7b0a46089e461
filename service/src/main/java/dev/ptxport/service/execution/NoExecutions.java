package dev.ptxport.service.execution;

import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.service.security.Client;
import dev.ptxport.service.web.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;

/** The mode {@code off}. */
final class NoExecutions implements Executions {
  static final String HOW_TO_TURN_ON =
      "executions are off; start the service with PTXPORT_EXECUTION_MODE=local to run kernels on"
          + " its own machine, or with `queue` to send them to workers";

  @Override
  public List<Device> devices() {
    return List.of();
  }

  @Override
  public void submit(String id, Client owner, Planner.Plan plan) {
    throw refusal();
  }

  @Override
  public Optional<Execution> await(String id, Client owner, Duration patience) {
    throw refusal();
  }

  @Override
  public void cancel(String id, Client owner) {
    throw refusal();
  }

  @Override
  public void close() {}

  static Problem refusal() {
    return new Problem(HttpStatus.NOT_IMPLEMENTED, HOW_TO_TURN_ON);
  }
}
