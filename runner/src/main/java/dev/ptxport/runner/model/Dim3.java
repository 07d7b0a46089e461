package dev.ptxport.runner.model;

import java.util.List;

/** The extent of a grid or a block. */
public record Dim3(int x, int y, int z) {

  /** From one to three extents; the missing ones are 1. */
  public static Dim3 of(List<Integer> extents) {
    if (extents.isEmpty() || extents.size() > 3) {
      throw new InvalidRequestException("expected 1 to 3 extents, found " + extents.size());
    }
    return new Dim3(
        extents.get(0),
        extents.size() > 1 ? extents.get(1) : 1,
        extents.size() > 2 ? extents.get(2) : 1);
  }

  public static Dim3 of(int x) {
    return new Dim3(x, 1, 1);
  }

  public long volume() {
    return (long) x * y * z;
  }

  public List<Integer> extents() {
    return List.of(x, y, z);
  }

  @Override
  public String toString() {
    return x + "x" + y + "x" + z;
  }
}
