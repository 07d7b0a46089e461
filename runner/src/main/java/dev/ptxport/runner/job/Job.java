package dev.ptxport.runner.job;

import dev.ptxport.runner.model.ElementType;
import dev.ptxport.translator.api.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a device needs for one execution, with nothing left to check or translate.
 *
 * @param allocations by index: the four that the ABI defines, then the request's buffers
 * @param programs translations of the same module; the first that builds rightly runs
 */
@SuppressWarnings("ArrayRecordComponent")
public record Job(
    String deviceId, List<Allocation> allocations, List<Program> programs, List<Output> outputs) {
  public static final int CONTROL = 0;
  public static final int DATA = 1;
  public static final int HEAP = 2;
  public static final int SCRATCH = 3;
  public static final int FIRST_BUFFER = 4;

  /** The room for one launch's print records, and for the whole execution's text. */
  public static final int PRINT_BYTES = 4 << 20;

  /** Memory that starts with {@code contents}, followed by zeros if {@code zeroed}. */
  public record Allocation(long size, int alignment, byte[] contents, boolean zeroed) {}

  /** A buffer to return. */
  public record Output(String name, ElementType type, int allocation) {}

  /**
   * One translation and how to run it.
   *
   * @param subgroupKernels entry points that are wrong unless the driver vectorises them
   * @param initializer stores the initial values of the module's variables, before {@code writes}
   */
  public record Program(
      Profile profile,
      byte[] spirv,
      List<String> subgroupKernels,
      @Nullable Dispatch initializer,
      List<Write> writes,
      List<Dispatch> launches) {}

  /** Overwrites {@code size} bytes of the data block with {@code contents} and then zeros. */
  public record Write(long offset, long size, byte[] contents) {}

  public record Dispatch(
      String entryPoint, List<KernelArgument> arguments, List<Long> global, List<Long> local) {}

  public sealed interface KernelArgument {}

  /** An argument passed by value. */
  public record Value(byte[] bytes, List<Patch> patches) implements KernelArgument {}

  /** Work-group memory. */
  public record Local(long size) implements KernelArgument {}

  /** The 8 bytes at {@code at} receive the address of byte {@code offset} of an allocation. */
  public record Patch(int at, int allocation, long offset) {}

  /** The device memory that the job takes. */
  public long memoryBytes() {
    return allocations.stream().mapToLong(Allocation::size).sum();
  }

  /** The bulk of what the job holds while it waits. */
  public long inputBytes() {
    long bytes = allocations.stream().mapToLong(allocation -> allocation.contents().length).sum();
    for (Program program : programs) {
      bytes += program.spirv().length;
      bytes += program.writes().stream().mapToLong(write -> write.contents().length).sum();
    }
    return bytes;
  }

  /** The size of the buffers that it returns. */
  public long outputBytes() {
    return outputs.stream().mapToLong(output -> allocations.get(output.allocation()).size()).sum();
  }
}
