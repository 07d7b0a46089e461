package dev.ptxport.translator.ir;

import java.util.Map;

/**
 * A function that OpenCL can launch.
 *
 * @param byValueSizes for each parameter that is an aggregate, by position, its size and alignment
 * @param subgroupSize the sub-group size that it requires, or 0
 */
public record EntryPoint(
    String name, Function function, Map<Integer, Aggregate> byValueSizes, int subgroupSize) {
  public record Aggregate(int size, int alignment) {}
}
