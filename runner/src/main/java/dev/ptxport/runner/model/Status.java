package dev.ptxport.runner.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How an execution ended. */
public enum Status {
  SUCCEEDED,
  /** The kernel stopped itself: {@code trap}, a failed assertion, a stack overflow. */
  TRAPPED,
  /** The process that ran the kernel died, as after a bad address. */
  CRASHED,
  TIMED_OUT,
  /** The driver refused the module or a launch. */
  FAILED,
  CANCELLED;

  public static Optional<Status> named(String name) {
    return Arrays.stream(values()).filter(status -> status.toString().equals(name)).findFirst();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
