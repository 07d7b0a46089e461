package dev.ptxport.service.cache;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Lets concurrent callers with the same key share one computation, and its failure too. */
public final class SingleFlight<K, V> {
  private final Map<K, CompletableFuture<V>> flights = new ConcurrentHashMap<>();

  /** The first caller runs {@code work}; the others get its result through {@code share}. */
  public V run(K key, Supplier<V> work, UnaryOperator<V> share) {
    var own = new CompletableFuture<V>();
    CompletableFuture<V> earlier = flights.putIfAbsent(key, own);
    if (earlier != null) {
      try {
        return share.apply(earlier.join());
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }
    try {
      V result = work.get();
      own.complete(result);
      return result;
    } catch (RuntimeException | Error e) {
      own.completeExceptionally(e);
      throw e;
    } finally {
      flights.remove(key);
    }
  }
}
