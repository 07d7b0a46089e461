package dev.ptxport.integration;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Many clients at once. */
public final class Clients {
  private Clients() {}

  /** Runs {@code client} for each number below {@code count}, all together, and waits for all. */
  public static <T> List<T> together(int count, IntFunction<T> client) {
    var start = new Phaser(count);
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      List<CompletableFuture<T>> results =
          IntStream.range(0, count)
              .mapToObj(number ->
                  CompletableFuture.supplyAsync(
                      () -> {
                        start.arriveAndAwaitAdvance();
                        return client.apply(number);
                      },
                      threads))
              .toList();
      return results.stream().map(CompletableFuture::join).toList();
    }
  }
}
