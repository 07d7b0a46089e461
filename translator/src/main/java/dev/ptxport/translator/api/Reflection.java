package dev.ptxport.translator.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a loader needs besides the binary. {@code docs/abi.md} says how to use it. */
public record Reflection(List<Kernel> kernels, List<Global> globals, Requirements requires) {

  /** A {@code .global} or {@code .const} variable, at {@code offset} in the module's data block. */
  public record Global(String name, String space, long offset, long size, int alignment) {}

  /**
   * What the module needs of its device and loader.
   *
   * @param subgroupSize 32 if any kernel has the subgroup shape
   * @param dataBytes the size of the data block, which starts zeroed
   * @param initializer the entry point that gives the data block its initial values, if any has one
   */
  public record Requirements(
      String spirvVersion,
      List<String> capabilities,
      List<String> extensions,
      @Nullable Integer subgroupSize,
      long dataBytes,
      int dataAlignment,
      @Nullable String initializer) {}
}
