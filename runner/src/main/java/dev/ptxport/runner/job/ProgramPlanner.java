package dev.ptxport.runner.job;

import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Names;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.api.Reflection;
import dev.ptxport.translator.api.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Lays out a workload's launches for one translation, as the kernel ABI says. */
final class ProgramPlanner {
  private static final int WARP = 32;

  /** A resumable kernel gets fewer workers where all of them would take more scratch memory. */
  private static final long SCRATCH_BUDGET = 512 << 20;

  private final Profile profile;
  private final Translation.Success module;
  private final Workload workload;
  private final Map<String, Integer> bufferIndices;
  private final Device device;
  private final Map<String, Kernel> kernels;

  ProgramPlanner(
      Profile profile,
      Translation.Success module,
      Workload workload,
      Map<String, Integer> bufferIndices,
      Device device) {
    this.profile = profile;
    this.module = module;
    this.workload = workload;
    this.bufferIndices = bufferIndices;
    this.device = device;
    this.kernels = Fit.kernelsByName(module.reflection());
  }

  Reflection.Requirements requires() {
    return module.reflection().requires();
  }

  boolean uses(Kernel.HiddenArgument hidden) {
    return kernels.values().stream().anyMatch(kernel -> kernel.hiddenArguments().contains(hidden));
  }

  List<String> subgroupKernels() {
    return kernels.values().stream()
        .filter(kernel -> kernel.shape() == Kernel.Shape.SUBGROUP)
        .map(Kernel::entryPoint)
        .toList();
  }

  /** Whether every launch has whole warps in each row, where its kernel needs that. */
  boolean hasWholeWarps() {
    return workload.launches().stream()
        .filter(launch -> kernelOf(launch).shape() == Kernel.Shape.SUBGROUP)
        .map(Launch::block)
        .allMatch(block -> block.x() % WARP == 0 || block.volume() == block.x());
  }

  long scratchBytes() {
    return workload.launches().stream()
        .mapToLong(launch -> workers(launch) * scratchBytesPerWorker(launch))
        .max()
        .orElse(0);
  }

  Job.Program toProgram() {
    String initializer = requires().initializer();
    return new Job.Program(
        profile,
        module.spirv(),
        subgroupKernels(),
        initializer == null
            ? null
            : new Job.Dispatch(initializer, List.of(addressOf(Job.DATA)), List.of(1L), List.of(1L)),
        writes(),
        workload.launches().stream().map(this::dispatch).toList());
  }

  /** A variable that the launched kernels never use may be absent, and needs no write. */
  private List<Job.Write> writes() {
    var writes = new ArrayList<Job.Write>();
    for (Reflection.Global global : module.reflection().globals()) {
      Buffer value = workload.globals().get(global.name());
      if (value != null) {
        writes.add(new Job.Write(global.offset(), value.size(), value.contents()));
      }
    }
    return writes;
  }

  private Job.Dispatch dispatch(Launch launch) {
    Kernel kernel = kernelOf(launch);
    var arguments = new ArrayList<Job.KernelArgument>();
    launch.arguments().forEach(argument -> arguments.add(value(argument)));
    kernel.hiddenArguments().forEach(hidden -> arguments.add(hidden(hidden, launch)));

    Dim3 block = launch.block();
    List<Long> local =
        switch (kernel.shape()) {
          case DIRECT, SUBGROUP -> widen(block);
          case RESUMABLE -> List.of(1L);
        };
    List<Long> groups =
        kernel.shape() == Kernel.Shape.RESUMABLE ? List.of(workers(launch)) : widen(launch.grid());
    List<Long> global =
        IntStream.range(0, local.size()).mapToObj(i -> groups.get(i) * local.get(i)).toList();
    return new Job.Dispatch(kernel.entryPoint(), arguments, global, local);
  }

  private Job.Value value(Argument argument) {
    var patches = new ArrayList<Job.Patch>();
    for (Argument.Address address : argument.addresses()) {
      int allocation = Names.find(bufferIndices, "buffer", address.buffer());
      patches.add(new Job.Patch(address.at(), allocation, address.offset()));
    }
    return new Job.Value(argument.bytes(), patches);
  }

  private Job.KernelArgument hidden(Kernel.HiddenArgument hidden, Launch launch) {
    return switch (hidden) {
      case ZERO -> new Job.Value(new byte[Long.BYTES], List.of());
      case DATA -> addressOf(Job.DATA);
      case CONTROL -> addressOf(Job.CONTROL);
      case HEAP -> addressOf(Job.HEAP);
      case SCRATCH -> addressOf(Job.SCRATCH);
      case SHARED ->
          new Job.Local(Math.max(1, kernelOf(launch).sharedBytes() + launch.sharedBytes()));
      case DYNAMIC_SHARED_BYTES -> u32(launch.sharedBytes());
      case GRID_X -> u32(launch.grid().x());
      case GRID_Y -> u32(launch.grid().y());
      case GRID_Z -> u32(launch.grid().z());
      case BLOCK_X -> u32(launch.block().x());
      case BLOCK_Y -> u32(launch.block().y());
      case BLOCK_Z -> u32(launch.block().z());
    };
  }

  private long workers(Launch launch) {
    long affordable = SCRATCH_BUDGET / Math.max(1, scratchBytesPerWorker(launch));
    return Math.max(
        1, Math.min(affordable, Math.min(device.computeUnits(), launch.grid().volume())));
  }

  private long scratchBytesPerWorker(Launch launch) {
    return Math.ceilDiv(launch.block().volume(), WARP)
        * WARP
        * kernelOf(launch).scratchBytesPerThread();
  }

  private Kernel kernelOf(Launch launch) {
    return Names.find(kernels, "kernel", launch.kernel());
  }

  private static List<Long> widen(Dim3 extents) {
    return extents.extents().stream().map(Integer::longValue).toList();
  }

  private static Job.Value addressOf(int allocation) {
    return new Job.Value(new byte[Long.BYTES], List.of(new Job.Patch(0, allocation, 0)));
  }

  private static Job.Value u32(int value) {
    return new Job.Value(ElementType.U32.toBytes(value), List.of());
  }
}
