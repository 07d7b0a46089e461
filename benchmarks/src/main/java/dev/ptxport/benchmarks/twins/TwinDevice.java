package dev.ptxport.benchmarks.twins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.runner.model.Workload;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;
import org.jocl.cl_queue_properties;

/** Runs OpenCL C as a hand-written host program would: plain buffers, and no fast-math. */
final class TwinDevice {
  private final cl_context context;
  private final cl_command_queue queue;

  /** Opens the first device of the platform with exactly this name. */
  TwinDevice(String platformName) {
    var device = new cl_device_id[1];
    CL.clGetDeviceIDs(platform(platformName), CL.CL_DEVICE_TYPE_ALL, 1, device, null);
    context = CL.clCreateContext(null, 1, device, null, null, null);
    var properties = new cl_queue_properties();
    properties.addProperty(CL.CL_QUEUE_PROPERTIES, CL.CL_QUEUE_PROFILING_ENABLE);
    queue = CL.clCreateCommandQueueWithProperties(context, device[0], properties, null);
  }

  Result run(String source, Workload workload) {
    cl_program program =
        CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, null);
    CL.clBuildProgram(program, 0, null, "-cl-std=CL3.0", null, null);
    var memory = new HashMap<String, cl_mem>();
    workload.buffers().forEach((name, buffer) -> memory.put(name, upload(buffer)));
    List<Long> nanos =
        workload.launches().stream().map(launch -> launch(program, launch, memory)).toList();
    var outputs = new HashMap<String, Buffer>();
    for (String name : workload.read()) {
      Buffer initial = requireNonNull(workload.buffers().get(name));
      outputs.put(name, download(requireNonNull(memory.get(name)), initial));
    }
    memory.values().forEach(CL::clReleaseMemObject);
    CL.clReleaseProgram(program);
    return new Result(Status.SUCCEEDED, null, null, outputs, nanos, "", false);
  }

  private cl_mem upload(Buffer buffer) {
    byte[] bytes = Arrays.copyOf(buffer.contents(), Math.toIntExact(buffer.size()));
    return CL.clCreateBuffer(
        context, CL.CL_MEM_COPY_HOST_PTR, bytes.length, Pointer.to(bytes), null);
  }

  private Buffer download(cl_mem memory, Buffer initial) {
    byte[] bytes = new byte[Math.toIntExact(initial.size())];
    CL.clEnqueueReadBuffer(queue, memory, true, 0, bytes.length, Pointer.to(bytes), 0, null, null);
    return Buffer.of(initial.type(), bytes);
  }

  private long launch(cl_program program, Launch launch, Map<String, cl_mem> memory) {
    cl_kernel kernel = CL.clCreateKernel(program, launch.kernel(), null);
    for (int i = 0; i < launch.arguments().size(); i++) {
      Argument argument = launch.arguments().get(i);
      Pointer value =
          argument.addresses().isEmpty()
              ? Pointer.to(argument.bytes())
              : Pointer.to(memory.get(argument.addresses().getFirst().buffer()));
      CL.clSetKernelArg(kernel, i, argument.bytes().length, value);
    }
    long[] local = launch.block().extents().stream().mapToLong(Integer::longValue).toArray();
    long[] global = new long[3];
    Arrays.setAll(global, axis -> local[axis] * launch.grid().extents().get(axis));
    var event = new cl_event();
    CL.clEnqueueNDRangeKernel(queue, kernel, 3, null, global, local, 0, null, event);
    CL.clWaitForEvents(1, new cl_event[] {event});
    long nanos =
        time(event, CL.CL_PROFILING_COMMAND_END) - time(event, CL.CL_PROFILING_COMMAND_START);
    CL.clReleaseEvent(event);
    CL.clReleaseKernel(kernel);
    return nanos;
  }

  private static long time(cl_event event, int moment) {
    long[] nanos = new long[1];
    CL.clGetEventProfilingInfo(event, moment, Long.BYTES, Pointer.to(nanos), null);
    return nanos[0];
  }

  private static cl_platform_id platform(String wanted) {
    var platforms = new cl_platform_id[16];
    int[] count = new int[1];
    CL.clGetPlatformIDs(platforms.length, platforms, count);
    for (cl_platform_id platform : Arrays.copyOf(platforms, count[0])) {
      byte[] name = new byte[1024];
      CL.clGetPlatformInfo(platform, CL.CL_PLATFORM_NAME, name.length, Pointer.to(name), null);
      if (new String(name, UTF_8).trim().equals(wanted)) {
        return platform;
      }
    }
    throw new IllegalArgumentException("no OpenCL platform is named " + wanted);
  }
}
