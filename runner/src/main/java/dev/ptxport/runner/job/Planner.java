package dev.ptxport.runner.job;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Names;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.api.Reflection;
import dev.ptxport.translator.api.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Picks a request's device and profile, and checks the request against the module's reflection. */
public final class Planner {
  /** A job, and the device that it is for. */
  public record Plan(Device device, Job job) {}

  private static final int BUFFER_ALIGNMENT = 256;
  private static final long MAX_OUTPUT_BYTES = 1L << 30;

  private final Request request;
  private final Workload workload;
  private final Function<Options, Translation> translator;
  private final Map<Options, Translation> translations = new HashMap<>();
  private final Map<String, Integer> bufferIndices = new HashMap<>();

  /** {@code translator} translates the request's source, perhaps through a cache. */
  public Planner(Request request, Function<Options, Translation> translator) {
    this.request = request;
    this.workload = request.workload();
    this.translator = translator;
    for (String name : workload.buffers().keySet()) {
      bufferIndices.put(name, Job.FIRST_BUFFER + bufferIndices.size());
    }
  }

  /** Translates on the calling thread. */
  public static Planner uncached(Request request) {
    var translator = new Translator();
    return new Planner(request, options -> translator.translate(request.source(), options));
  }

  /**
   * Plans for the first of {@code devices} that the request names and that can run it.
   *
   * @throws InvalidRequestException with a message for the user, if none can
   */
  public Plan plan(List<Device> devices) {
    List<Device> named = Device.select(devices, request.device());
    if (named.isEmpty()) {
      throw Names.unknown(
          "device",
          requireNonNullElse(request.device(), "any"),
          devices.stream().map(each -> "%s (%s)".formatted(each.id(), each.platform())).toList());
    }
    var reasons = new StringJoiner("; ", "no device can run this: ", "");
    for (Device device : named) {
      try {
        return new Plan(device, jobFor(device));
      } catch (UnfitDeviceException e) {
        reasons.add(device.id() + " " + e.getMessage());
      }
    }
    throw new UnfitDeviceException(reasons.toString());
  }

  private Job jobFor(Device device) {
    Profile best = device.has(Device.SUBGROUP32) ? Profile.SUBGROUP32 : Profile.PORTABLE;
    Options options = request.optionsOver(Options.DEFAULT.withProfile(best));
    Reflection whole = translate(options).reflection();
    Fit.checkRequest(workload, whole);

    // A driver takes far longer over a kernel than the translator does, so it sees no idle one.
    List<String> launched = workload.launches().stream().map(Launch::kernel).distinct().toList();
    if (launched.size() < whole.kernels().size()) {
      options = options.withKernels(launched);
    }
    var programs = new ArrayList<ProgramPlanner>();
    ProgramPlanner preferred = programFor(options, device);
    if (preferred.hasWholeWarps()) {
      programs.add(preferred);
    }
    if (!preferred.subgroupKernels().isEmpty()) {
      programs.add(programFor(options.withProfile(Profile.PORTABLE), device));
    }
    var job =
        new Job(
            device.id(),
            allocations(programs),
            programs.stream().map(ProgramPlanner::toProgram).toList(),
            workload.read().stream().map(this::output).toList());
    if (job.outputBytes() > MAX_OUTPUT_BYTES) {
      throw new InvalidRequestException(
          "the buffers to return hold more than 1 GiB; name fewer in `read`");
    }
    if (job.memoryBytes() > device.memoryBytes()) {
      throw new UnfitDeviceException(
          "has %d bytes of memory, not %d".formatted(device.memoryBytes(), job.memoryBytes()));
    }
    return job;
  }

  private ProgramPlanner programFor(Options options, Device device) {
    Translation.Success module = translate(options);
    Fit.checkDevice(workload, module.reflection(), device);
    return new ProgramPlanner(options.profile(), module, workload, bufferIndices, device);
  }

  private Translation.Success translate(Options options) {
    return switch (translations.computeIfAbsent(options, translator)) {
      case Translation.Success success -> success;
      case Translation.Failure failure ->
          throw new TranslationFailedException(failure.diagnostics());
    };
  }

  /** Room for whichever of {@code programs} comes to run. */
  private List<Job.Allocation> allocations(List<ProgramPlanner> programs) {
    byte[] control = new byte[ControlBlock.PRINT_RECORDS];
    long printRoom =
        most(
            programs, program -> program.uses(Kernel.HiddenArgument.CONTROL) ? Job.PRINT_BYTES : 0);
    ElementType.U64.write(control, ControlBlock.PRINT_CAPACITY, printRoom);
    long heapBytes =
        most(
            programs,
            program -> program.uses(Kernel.HiddenArgument.HEAP) ? workload.heapBytes() : 0);
    byte[] heap = heapBytes == 0 ? new byte[0] : ElementType.U64.toBytes(heapBytes);
    long dataBytes = most(programs, program -> program.requires().dataBytes());
    int dataAlignment = (int) most(programs, program -> program.requires().dataAlignment());
    long scratchBytes = most(programs, ProgramPlanner::scratchBytes);

    var allocations = new ArrayList<Job.Allocation>();
    allocations.add(zeroed(control.length + printRoom, control));
    allocations.add(
        new Job.Allocation(
            dataBytes, Math.max(dataAlignment, BUFFER_ALIGNMENT), new byte[0], true));
    allocations.add(zeroed(heapBytes, heap));
    allocations.add(new Job.Allocation(scratchBytes, BUFFER_ALIGNMENT, new byte[0], false));
    for (Buffer buffer : workload.buffers().values()) {
      allocations.add(zeroed(buffer.size(), buffer.contents()));
    }
    return allocations;
  }

  private Job.Output output(String name) {
    ElementType type = Names.find(workload.buffers(), "buffer", name).type();
    return new Job.Output(name, type, Names.find(bufferIndices, "buffer", name));
  }

  private static Job.Allocation zeroed(long size, byte[] contents) {
    return new Job.Allocation(size, BUFFER_ALIGNMENT, contents, true);
  }

  private static long most(List<ProgramPlanner> programs, ToLongFunction<ProgramPlanner> need) {
    return programs.stream().mapToLong(need).max().orElse(0);
  }
}
