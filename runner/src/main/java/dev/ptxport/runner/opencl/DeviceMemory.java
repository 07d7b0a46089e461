package dev.ptxport.runner.opencl;

import dev.ptxport.runner.job.Job;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;

/** A job's shared virtual memory. It is coarse-grained, the only kind that discrete GPUs have. */
final class DeviceMemory implements AutoCloseable {
  /** An allocation that starts within its block, since drivers cap the alignment they give. */
  private record Block(Pointer base, long length, long address, long size) {}

  private final OpenClDevice.Session session;
  private final List<Block> blocks = new ArrayList<>();

  DeviceMemory(OpenClDevice.Session session) {
    this.session = session;
  }

  /** Adds the allocation with the next index. */
  void allocate(Job.Allocation allocation) {
    long length = allocation.size() + allocation.alignment();
    Pointer base = CL.clSVMAlloc(session.context(), CL.CL_MEM_READ_WRITE, length, 0);
    if (base == null || base.getNativePointer() == 0) {
      throw new CLException("no room for an allocation of " + allocation.size() + " bytes");
    }
    long address =
        Math.ceilDiv(base.getNativePointer(), allocation.alignment()) * allocation.alignment();
    blocks.add(new Block(base, length, address, allocation.size()));
    if (allocation.zeroed()) {
      write(blocks.size() - 1, 0, allocation.size(), allocation.contents());
    }
  }

  long address(int allocation) {
    return blocks.get(allocation).address();
  }

  /** What {@code CL_KERNEL_EXEC_INFO_SVM_PTRS} takes. */
  long[] baseAddresses() {
    return blocks.stream().mapToLong(block -> block.base().getNativePointer()).toArray();
  }

  /** Overwrites {@code size} bytes with {@code contents} and then zeros. */
  void write(int allocation, long offset, long size, byte[] contents) {
    access(
        allocation,
        memory -> {
          MemorySegment target = memory.asSlice(offset, size);
          target.copyFrom(MemorySegment.ofArray(contents));
          return target.asSlice(contents.length).fill((byte) 0);
        });
  }

  byte[] read(int allocation) {
    return access(allocation, memory -> memory.toArray(ValueLayout.JAVA_BYTE));
  }

  /** Lets the host read and write an allocation for the duration of {@code use}. */
  <T> T access(int allocation, Function<MemorySegment, T> use) {
    Block block = blocks.get(allocation);
    long flags = CL.CL_MAP_READ | CL.CL_MAP_WRITE;
    CL.clEnqueueSVMMap(session.queue(), true, flags, block.base(), block.length(), 0, null, null);
    try {
      return use.apply(Native.memoryAt(block.address(), block.size()));
    } finally {
      CL.clEnqueueSVMUnmap(session.queue(), block.base(), 0, null, null);
    }
  }

  @Override
  public void close() {
    CL.clFinish(session.queue());
    blocks.forEach(block -> CL.clSVMFree(session.context(), block.base()));
  }
}
