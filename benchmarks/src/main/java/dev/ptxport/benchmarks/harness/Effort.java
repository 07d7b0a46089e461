package dev.ptxport.benchmarks.harness;

import java.time.Duration;

/** How long and how large the measurements are. */
public enum Effort {
  FULL(3, 1),
  /** Enough to show that everything runs. Its figures mean nothing. */
  SMOKE(1, 20);

  private final int rounds;
  private final int divisor;

  Effort(int rounds, int divisor) {
    this.rounds = rounds;
    this.divisor = divisor;
  }

  /** How many turns each side of a comparison takes. */
  public int rounds() {
    return rounds;
  }

  public int count(int full) {
    return Math.max(1, full / divisor);
  }

  /** In bytes. */
  public int megabytes(int full) {
    return count(full * 1_000_000);
  }

  public Duration seconds(int full) {
    return Duration.ofSeconds(full).dividedBy(divisor);
  }
}
