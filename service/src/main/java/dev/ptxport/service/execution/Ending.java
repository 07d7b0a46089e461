package dev.ptxport.service.execution;

import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import java.time.Duration;

/** An execution's result, and its job's time in the sandbox. */
record Ending(Result result, Duration time) {
  static final Ending CANCELLED = unrun(Status.CANCELLED, "the client cancelled it");

  static Ending failed(String reason) {
    return unrun(Status.FAILED, reason);
  }

  private static Ending unrun(Status status, String reason) {
    return new Ending(Result.of(status, reason), Duration.ZERO);
  }
}
