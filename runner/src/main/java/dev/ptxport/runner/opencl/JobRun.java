package dev.ptxport.runner.opencl;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.translator.api.ControlBlock;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a loaded job's launches, and attends to the control block between them. */
final class JobRun {
  private final Job job;
  private final LoadedProgram program;
  private final DeviceMemory memory;
  private final PrintLog log = new PrintLog(Job.PRINT_BYTES);
  private final List<Long> kernelNanos = new ArrayList<>();

  JobRun(Job job, LoadedProgram program, DeviceMemory memory) {
    this.job = job;
    this.program = program;
    this.memory = memory;
  }

  Result run(Runnable launching) {
    Job.Program plan = program.plan();
    if (plan.initializer() != null) {
      program.run(plan.initializer(), memory);
    }
    for (Job.Write write : plan.writes()) {
      memory.write(Job.DATA, write.offset(), write.size(), write.contents());
    }
    for (Job.Dispatch launch : plan.launches()) {
      launching.run();
      memory.write(
          Job.CONTROL,
          ControlBlock.LAUNCH,
          Long.BYTES,
          ElementType.U64.toBytes(kernelNanos.size() + 1L));
      kernelNanos.add(program.run(launch, memory));
      int status = memory.access(Job.CONTROL, this::drain);
      if (status != 0) {
        return result(Status.TRAPPED, "launch " + kernelNanos.size() + ": " + describeTrap(status));
      }
    }
    return result(Status.SUCCEEDED, null);
  }

  /** Takes the print records, readies the block for another launch, and returns the status. */
  private int drain(MemorySegment control) {
    MemorySegment room = control.asSlice(ControlBlock.PRINT_RECORDS);
    long asked = control.get(ValueLayout.JAVA_LONG, ControlBlock.PRINT_USED);
    boolean overflowed = Long.compareUnsigned(asked, room.byteSize()) > 0;
    MemorySegment records = overflowed ? room : room.asSlice(0, asked);
    log.append(records.toArray(ValueLayout.JAVA_BYTE), overflowed);
    records.fill((byte) 0);
    control.set(ValueLayout.JAVA_LONG, ControlBlock.PRINT_USED, 0);
    control.set(ValueLayout.JAVA_LONG, ControlBlock.NEXT_BLOCK, 0);
    return control.get(ValueLayout.JAVA_INT, ControlBlock.STATUS);
  }

  private String describeTrap(int status) {
    String reason =
        Arrays.stream(ControlBlock.Trap.values())
            .filter(trap -> trap.code() == status)
            .map(ControlBlock.Trap::message)
            .findFirst()
            .orElse("the kernel overwrote its control block");
    return reason + log.firstAssertion().map(text -> ": " + text).orElse("");
  }

  private Result result(Status status, @Nullable String message) {
    var buffers = new LinkedHashMap<String, Buffer>();
    for (Job.Output output : job.outputs()) {
      buffers.put(output.name(), Buffer.of(output.type(), memory.read(output.allocation())));
    }
    return new Result(
        status,
        message,
        program.plan().profile(),
        buffers,
        kernelNanos,
        log.text(),
        log.isTruncated());
  }
}
