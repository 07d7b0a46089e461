package dev.ptxport.translator.ir;

import java.util.Map;

/**
 * A function that OpenCL can launch.
 *
 * @param aggregates by position, the parameters that point at a struct passed by value
 * @param subgroupSize the sub-group size that it requires, or 0
 * @param solitary whether each of its work-groups is one work-item
 */
public record EntryPoint(
    String name,
    Function function,
    Map<Integer, Aggregate> aggregates,
    int subgroupSize,
    boolean solitary) {
  public record Aggregate(int size, int alignment) {}
}
