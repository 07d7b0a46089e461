package dev.ptxport.runner.job;

import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Names;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Reflection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Whether a workload fits its module, and both fit a device. */
final class Fit {
  /** The device feature behind each optional SPIR-V capability that drivers advertise reliably. */
  private static final Map<String, String> FEATURES =
      Map.of("Float64", Device.FP64, "Int64Atomics", Device.INT64_ATOMICS);

  private Fit() {}

  static Map<String, Kernel> kernelsByName(Reflection reflection) {
    var kernels = new LinkedHashMap<String, Kernel>();
    reflection.kernels().forEach(kernel -> kernels.put(kernel.name(), kernel));
    return kernels;
  }

  static void checkRequest(Workload workload, Reflection reflection) {
    Map<String, Kernel> kernels = kernelsByName(reflection);
    for (Launch launch : workload.launches()) {
      Kernel kernel = Names.find(kernels, "kernel", launch.kernel());
      checkArguments(launch.arguments(), kernel);
      checkBounds(launch.block(), kernel);
    }
    var variables = new LinkedHashMap<String, Reflection.Global>();
    reflection.globals().forEach(global -> variables.put(global.name(), global));
    workload
        .globals()
        .forEach((name, value) -> {
          long size = Names.find(variables, "variable", name).size();
          if (value.size() > size) {
            throw new InvalidRequestException(
                "variable `%s` has %d bytes, found %d".formatted(name, size, value.size()));
          }
        });
  }

  static void checkDevice(Workload workload, Reflection reflection, Device device) {
    Reflection.Requirements requires = reflection.requires();
    if (requires.spirvVersion().compareTo(device.spirvVersion()) > 0) {
      throw new UnfitDeviceException(
          "takes SPIR-V %s, not %s".formatted(device.spirvVersion(), requires.spirvVersion()));
    }
    for (String capability : requires.capabilities()) {
      String feature = FEATURES.get(capability);
      if (feature != null && !device.has(feature)) {
        throw new UnfitDeviceException("lacks " + feature);
      }
    }
    if (requires.subgroupSize() != null && !device.has(Device.SUBGROUP32)) {
      throw new UnfitDeviceException("has no real 32-wide sub-groups; use the profile `portable`");
    }
    Map<String, Kernel> kernels = kernelsByName(reflection);
    for (Launch launch : workload.launches()) {
      Kernel kernel = Names.find(kernels, "kernel", launch.kernel());
      long sharedBytes = kernel.sharedBytes() + launch.sharedBytes();
      if (sharedBytes > device.maxSharedBytes()) {
        throw new UnfitDeviceException(
            "has %d bytes of shared memory, not %d"
                .formatted(device.maxSharedBytes(), sharedBytes));
      }
      long threads = launch.block().volume();
      if (kernel.shape() != Kernel.Shape.RESUMABLE && threads > device.maxThreads()) {
        throw new UnfitDeviceException(
            "runs blocks of up to %d threads, not %d".formatted(device.maxThreads(), threads));
      }
    }
  }

  private static void checkArguments(List<Argument> arguments, Kernel kernel) {
    List<Kernel.Parameter> parameters = kernel.parameters();
    if (arguments.size() != parameters.size()) {
      throw new InvalidRequestException(
          "kernel `%s` takes %d arguments, found %d"
              .formatted(kernel.name(), parameters.size(), arguments.size()));
    }
    for (int i = 0; i < parameters.size(); i++) {
      Kernel.Parameter parameter = parameters.get(i);
      int size = arguments.get(i).bytes().length;
      if (size != parameter.size()) {
        throw new InvalidRequestException(
            "argument %d of kernel `%s` has %d bytes, but parameter `%s` takes %d"
                .formatted(i + 1, kernel.name(), size, parameter.name(), parameter.size()));
      }
    }
  }

  private static void checkBounds(Dim3 block, Kernel kernel) {
    List<Integer> most = kernel.launchBounds().maxThreads();
    if (most != null && block.volume() > Dim3.of(most).volume()) {
      throw new InvalidRequestException(
          "kernel `%s` declares .maxntid of %d threads, found a block of %s"
              .formatted(kernel.name(), Dim3.of(most).volume(), block));
    }
    List<Integer> required = kernel.launchBounds().requiredThreads();
    if (required != null && !block.equals(Dim3.of(required))) {
      throw new InvalidRequestException(
          "kernel `%s` declares .reqntid %s, found a block of %s"
              .formatted(kernel.name(), Dim3.of(required), block));
    }
  }
}
