package dev.ptxport.runner.opencl;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.model.ElementType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** A module that the driver has built. */
final class LoadedProgram implements AutoCloseable {
  private static final int LONGEST_LOG = 4000;

  private final OpenClDevice.Session session;
  private final Job.Program plan;
  private final cl_program program;
  private final Map<String, cl_kernel> kernels = new HashMap<>();

  private LoadedProgram(OpenClDevice.Session session, Job.Program plan) {
    this.session = session;
    this.plan = plan;
    this.program = Native.createProgramWithIl(session.context(), plan.spirv());
  }

  static LoadedProgram firstThatBuilds(OpenClDevice.Session session, List<Job.Program> plans) {
    String problem = "";
    for (Job.Program plan : plans) {
      var loaded = new LoadedProgram(session, plan);
      problem = loaded.build();
      if (problem == null) {
        return loaded;
      }
      loaded.close();
    }
    throw new CLException(problem);
  }

  Job.Program plan() {
    return plan;
  }

  /** Runs a kernel to its end, and returns the device's time for it in nanoseconds. */
  long run(Job.Dispatch dispatch, DeviceMemory memory) {
    cl_kernel kernel =
        kernels.computeIfAbsent(
            dispatch.entryPoint(), name -> CL.clCreateKernel(program, name, null));
    for (int i = 0; i < dispatch.arguments().size(); i++) {
      setArgument(kernel, i, dispatch.arguments().get(i), memory);
    }
    long[] reachable = memory.baseAddresses();
    CL.clSetKernelExecInfo(
        kernel,
        CL.CL_KERNEL_EXEC_INFO_SVM_PTRS,
        (long) reachable.length * Long.BYTES,
        Pointer.to(reachable));

    long[] global = dispatch.global().stream().mapToLong(Long::longValue).toArray();
    long[] local = dispatch.local().stream().mapToLong(Long::longValue).toArray();
    var event = new cl_event();
    CL.clEnqueueNDRangeKernel(
        session.queue(), kernel, global.length, null, global, local, 0, null, event);
    try {
      // Only the event tells of a launch that failed after it was queued.
      CL.clWaitForEvents(1, new cl_event[] {event});
      return timestamp(event, CL.CL_PROFILING_COMMAND_END)
          - timestamp(event, CL.CL_PROFILING_COMMAND_START);
    } finally {
      CL.clReleaseEvent(event);
    }
  }

  @Override
  public void close() {
    kernels.values().forEach(CL::clReleaseKernel);
    CL.clReleaseProgram(program);
  }

  /** Returns why the program cannot be used, or null. */
  private @Nullable String build() {
    try {
      CL.clBuildProgram(program, 0, null, "-cl-std=CL3.0", null, null);
    } catch (CLException e) {
      String log = log();
      return CL.stringFor_errorCode(e.getStatus())
          + ": "
          + log.substring(0, Math.min(log.length(), LONGEST_LOG));
    }
    String log = log();
    return plan.subgroupKernels().stream()
        .map(name -> "Kernel \"" + name + "\" was not vectorized")
        .filter(log::contains)
        .findFirst()
        .orElse(null);
  }

  private String log() {
    Info info =
        (name, size, value, out) ->
            CL.clGetProgramBuildInfo(program, session.device(), name, size, value, out);
    return info.string(CL.CL_PROGRAM_BUILD_LOG);
  }

  private static void setArgument(
      cl_kernel kernel, int index, Job.KernelArgument argument, DeviceMemory memory) {
    switch (argument) {
      case Job.Local local -> CL.clSetKernelArg(kernel, index, local.size(), null);
      case Job.Value value -> {
        byte[] bytes = value.bytes().clone();
        for (Job.Patch patch : value.patches()) {
          ElementType.U64.write(
              bytes, patch.at(), memory.address(patch.allocation()) + patch.offset());
        }
        CL.clSetKernelArg(kernel, index, bytes.length, Pointer.to(bytes));
      }
    }
  }

  private static long timestamp(cl_event event, int which) {
    long[] nanos = new long[1];
    CL.clGetEventProfilingInfo(event, which, Long.BYTES, Pointer.to(nanos), null);
    return nanos[0];
  }
}
