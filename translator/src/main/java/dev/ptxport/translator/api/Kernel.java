package dev.ptxport.translator.api;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How to launch one {@code .entry}.
 *
 * @param entryPoint the name to give {@code clCreateKernel}
 * @param hiddenArguments the arguments that follow the parameters, in order
 * @param sharedBytes static shared memory; dynamic shared memory follows it
 * @param localBytes each thread's local memory, with its stack
 * @param scratchBytesPerThread for the resumable shape, the scratch memory that one thread needs
 */
public record Kernel(
    String name,
    String entryPoint,
    Shape shape,
    List<Parameter> parameters,
    List<HiddenArgument> hiddenArguments,
    long sharedBytes,
    long localBytes,
    long scratchBytesPerThread,
    LaunchBounds launchBounds) {

  /** Passed by value, as the bytes that {@code cuLaunchKernel} would pass. */
  public record Parameter(String name, int size, int alignment) {}

  /** {@code .maxntid} and {@code .reqntid}, each as x, y and z, where the kernel declares them. */
  public record LaunchBounds(
      @Nullable List<Integer> maxThreads, @Nullable List<Integer> requiredThreads) {}

  /** How CUDA threads map to OpenCL work-items. */
  public enum Shape {
    /** One work-item a thread, in work-groups of the block's shape. */
    DIRECT,
    /**
     * The same, with sub-groups for warps. A block of several rows must be a multiple of 32 wide.
     */
    SUBGROUP,
    /** One work-item runs whole blocks, each thread in turn to its next synchronisation. */
    RESUMABLE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public enum HiddenArgument {
    /** A 64-bit zero. */
    ZERO,
    /** The 64-bit address of the module's data block. */
    DATA,
    /** The 64-bit address of the {@link ControlBlock}. */
    CONTROL,
    /** The 64-bit address of the heap that {@code malloc} draws on. */
    HEAP,
    /** The 64-bit address of the scratch memory. */
    SCRATCH,
    /** Work-group memory, for static and dynamic shared memory together. */
    SHARED,
    /** The bytes of dynamic shared memory, in 32 bits like all that follow. */
    DYNAMIC_SHARED_BYTES,
    GRID_X,
    GRID_Y,
    GRID_Z,
    BLOCK_X,
    BLOCK_Y,
    BLOCK_Z;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
