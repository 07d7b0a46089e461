package dev.ptxport.runner.opencl;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import java.util.List;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_queue_properties;
import org.jspecify.annotations.Nullable;

/** A device of this process. It runs one job at a time, and keeps its context until the exit. */
public final class OpenClDevice {
  /** What the calls on one device share. */
  record Session(cl_device_id device, cl_context context, cl_command_queue queue) {}

  private final cl_device_id id;
  private final Device description;
  private @Nullable Session session;

  OpenClDevice(cl_device_id id, Device description) {
    this.id = id;
    this.description = description;
  }

  /** The devices that can run translated modules. */
  public static List<OpenClDevice> discover() {
    return Discovery.usableDevices();
  }

  public Device description() {
    return description;
  }

  public Result run(Job job) {
    return run(job, () -> {});
  }

  /** Calls {@code launching} before each of the job's launches. */
  public synchronized Result run(Job job, Runnable launching) {
    try (LoadedProgram program = LoadedProgram.firstThatBuilds(session(), job.programs());
        DeviceMemory memory = new DeviceMemory(session())) {
      job.allocations().forEach(memory::allocate);
      return new JobRun(job, program, memory).run(launching);
    } catch (CLException e) {
      return Result.of(Status.FAILED, "the driver reported " + e.getMessage());
    }
  }

  private Session session() {
    if (session == null) {
      cl_context context = CL.clCreateContext(null, 1, new cl_device_id[] {id}, null, null, null);
      var properties = new cl_queue_properties();
      properties.addProperty(CL.CL_QUEUE_PROPERTIES, CL.CL_QUEUE_PROFILING_ENABLE);
      session =
          new Session(
              id, context, CL.clCreateCommandQueueWithProperties(context, id, properties, null));
    }
    return session;
  }
}
