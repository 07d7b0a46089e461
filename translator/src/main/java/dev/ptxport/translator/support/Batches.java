package dev.ptxport.translator.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Makes objects ahead of need, so that they lie side by side in memory.
 *
 * <p>One that is made on demand lies between the garbage of its time. Once a function outgrows the
 * processor's caches, each pass would then wait for memory at every object, where it can read a
 * batch as a stream. The first few are still made on demand, so a small function wastes none.
 */
public final class Batches<T> implements Supplier<T> {
  private static final int BATCH = 256;

  private final Supplier<T> factory;
  private List<T> batch = List.of();
  private int taken;
  private int madeSingly;

  public Batches(Supplier<T> factory) {
    this.factory = factory;
  }

  @Override
  public T get() {
    if (madeSingly < BATCH) {
      madeSingly++;
      return factory.get();
    }
    if (taken == batch.size()) {
      batch = new ArrayList<>(BATCH);
      taken = 0;
      while (batch.size() < BATCH) {
        batch.add(factory.get());
      }
    }
    return batch.get(taken++);
  }
}
