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
  private static final int SMALLEST = 16;
  private static final int LARGEST = 4096;

  /** At most one object in this many is made in vain. */
  private static final int GROWTH = 8;

  private final Supplier<T> factory;
  private List<T> batch = List.of();
  private int taken;
  private int given;

  public Batches(Supplier<T> factory) {
    this.factory = factory;
  }

  @Override
  public T get() {
    int size = Math.min(given++ / GROWTH, LARGEST);
    if (size < SMALLEST) {
      return factory.get();
    }
    if (taken == batch.size()) {
      batch = new ArrayList<>(size);
      taken = 0;
      while (batch.size() < size) {
        batch.add(factory.get());
      }
    }
    return batch.get(taken++);
  }
}
