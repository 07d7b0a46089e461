package dev.ptxport.runner.wire;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.translator.api.Profile;

/** A job's binary form. */
public final class JobCodec {
  /** Changes with this form, the result's and the kernel ABI, so that unlike builds never mix. */
  public static final int VERSION = 1;

  private JobCodec() {}

  public static byte[] encode(Job job) {
    var out = new WireWriter();
    out.string(job.deviceId());
    out.list(
        job.allocations(),
        allocation -> {
          out.number(allocation.size());
          out.number(allocation.alignment());
          out.bytes(allocation.contents());
          out.flag(allocation.zeroed());
        });
    out.list(job.programs(), program -> write(out, program));
    out.list(
        job.outputs(),
        output -> {
          out.string(output.name());
          out.string(output.type());
          out.number(output.allocation());
        });
    return out.toBytes();
  }

  public static Job decode(byte[] message) {
    return WireReader.read(
        message,
        in ->
            new Job(
                in.string(),
                in.list(
                    () -> new Job.Allocation(in.number(), in.smallNumber(), in.bytes(), in.flag())),
                in.list(() -> readProgram(in)),
                in.list(() ->
                    new Job.Output(
                        in.string(), in.constant(ElementType.class), in.smallNumber()))));
  }

  private static void write(WireWriter out, Job.Program program) {
    out.string(program.profile());
    out.bytes(program.spirv());
    out.list(program.subgroupKernels(), out::string);
    out.<Job.Dispatch>optional(program.initializer(), dispatch -> write(out, dispatch));
    out.list(
        program.writes(),
        write -> {
          out.number(write.offset());
          out.number(write.size());
          out.bytes(write.contents());
        });
    out.list(program.launches(), dispatch -> write(out, dispatch));
  }

  private static Job.Program readProgram(WireReader in) {
    return new Job.Program(
        in.constant(Profile.class),
        in.bytes(),
        in.list(in::string),
        in.optional(() -> readDispatch(in)),
        in.list(() -> new Job.Write(in.number(), in.number(), in.bytes())),
        in.list(() -> readDispatch(in)));
  }

  private static void write(WireWriter out, Job.Dispatch dispatch) {
    out.string(dispatch.entryPoint());
    out.list(dispatch.arguments(), argument -> write(out, argument));
    out.list(dispatch.global(), out::number);
    out.list(dispatch.local(), out::number);
  }

  private static Job.Dispatch readDispatch(WireReader in) {
    return new Job.Dispatch(
        in.string(), in.list(() -> readArgument(in)), in.list(in::number), in.list(in::number));
  }

  private static void write(WireWriter out, Job.KernelArgument argument) {
    out.flag(argument instanceof Job.Local);
    switch (argument) {
      case Job.Local local -> out.number(local.size());
      case Job.Value value -> {
        out.bytes(value.bytes());
        out.list(
            value.patches(),
            patch -> {
              out.number(patch.at());
              out.number(patch.allocation());
              out.number(patch.offset());
            });
      }
    }
  }

  private static Job.KernelArgument readArgument(WireReader in) {
    return in.flag()
        ? new Job.Local(in.number())
        : new Job.Value(
            in.bytes(),
            in.list(() -> new Job.Patch(in.smallNumber(), in.smallNumber(), in.number())));
  }
}
