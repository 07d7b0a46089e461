package dev.ptxport.runner.model;

import java.util.List;

/** One kernel launch, within CUDA's limits. {@code sharedBytes} is dynamic shared memory. */
public record Launch(
    String kernel, Dim3 grid, Dim3 block, int sharedBytes, List<Argument> arguments) {
  private static final int MAX_THREADS = 1024;
  private static final Dim3 MAX_GRID = new Dim3(Integer.MAX_VALUE, 65535, 65535);
  private static final Dim3 MAX_BLOCK = new Dim3(1024, 1024, 64);

  public Launch {
    requireWithin("grid", grid, MAX_GRID);
    requireWithin("block", block, MAX_BLOCK);
    if ((long) grid.x() * block.x() > 1L << 32) {
      throw new InvalidRequestException(
          "a grid is at most 2^32 threads wide, found %d blocks of %d"
              .formatted(grid.x(), block.x()));
    }
    if (block.volume() > MAX_THREADS) {
      throw new InvalidRequestException(
          "a block has at most %d threads, found %s".formatted(MAX_THREADS, block));
    }
  }

  private static void requireWithin(String what, Dim3 actual, Dim3 most) {
    for (int axis = 0; axis < 3; axis++) {
      int extent = actual.extents().get(axis);
      if (extent < 1 || extent > most.extents().get(axis)) {
        throw new InvalidRequestException(
            "a %s is from 1x1x1 to %s, found %s".formatted(what, most, actual));
      }
    }
  }
}
