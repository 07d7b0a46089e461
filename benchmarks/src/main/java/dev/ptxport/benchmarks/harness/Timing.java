package dev.ptxport.benchmarks.harness;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Times work by the wall clock, in seconds. */
public final class Timing {
  private Timing() {}

  public interface Work {
    void run() throws Exception;
  }

  /** Takes one figure each time that it is called. */
  public interface Measurement {
    double take() throws Exception;
  }

  /** Figures of the product and of what it is compared with. */
  public record Pair(Samples ours, Samples peer) {}

  public static double seconds(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  public static Measurement of(Work work) {
    return () -> seconds(work);
  }

  /** Measures again and again for {@code time}, and at least once. */
  public static Samples repeat(Duration time, Measurement measurement) throws Exception {
    var samples = new Samples();
    long end = System.nanoTime() + time.toNanos();
    do {
      samples.add(measurement.take());
    } while (System.nanoTime() - end < 0);
    return samples;
  }

  /** The two take turns, so that a noisy spell falls on both. */
  public static Pair alternate(int rounds, Measurement ours, Measurement peer) throws Exception {
    var pair = new Pair(new Samples(), new Samples());
    for (int round = 0; round < rounds; round++) {
      pair.ours.add(ours.take());
      pair.peer.add(peer.take());
    }
    return pair;
  }

  /** Runs each on a thread of its own, and fails if any does. */
  public static void together(List<Work> works) throws Exception {
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Callable<Double>> tasks =
          works.stream().<Callable<Double>>map(work -> () -> seconds(work)).toList();
      for (Future<Double> task : threads.invokeAll(tasks)) {
        task.get();
      }
    }
  }
}
