package dev.ptxport.runner.model;

import java.util.Locale;

/** Where an execution stands, or how it ended. */
public enum Status {
  QUEUED,
  RUNNING,
  SUCCEEDED,
  /** The kernel stopped itself: {@code trap}, a failed assertion, a stack overflow. */
  TRAPPED,
  /** The process that ran the kernel died, as after a bad address. */
  CRASHED,
  TIMED_OUT,
  /** The driver refused the module or a launch. */
  FAILED,
  CANCELLED;

  public boolean isFinal() {
    return this != QUEUED && this != RUNNING;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
