package dev.ptxport.runner.opencl;

import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.ElementType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Finds and describes the devices that the ICD loader offers. */
final class Discovery {
  private static final int CL_PLATFORM_NOT_FOUND_KHR = -1001;
  private static final int CL_DEVICE_IL_VERSION = 0x105B;
  private static final int CL_DEVICE_SUB_GROUP_SIZES_INTEL = 0x4108;
  private static final Pattern SPIRV_VERSION = Pattern.compile("SPIR-V_(\\d\\.\\d)");
  private static final String POCL = "Portable Computing Language";

  private final List<OpenClDevice> found = new ArrayList<>();
  private final Map<String, Integer> timesSeen = new HashMap<>();

  private Discovery() {}

  static List<OpenClDevice> usableDevices() {
    CL.setExceptionsEnabled(true);
    var discovery = new Discovery();
    for (cl_platform_id platform : platforms()) {
      for (cl_device_id device : devices(platform)) {
        discovery.consider(platform, device);
      }
    }
    return discovery.found;
  }

  private static cl_platform_id[] platforms() {
    var platforms = new cl_platform_id[count(out -> CL.clGetPlatformIDs(0, null, out))];
    if (platforms.length > 0) {
      CL.clGetPlatformIDs(platforms.length, platforms, null);
    }
    return platforms;
  }

  private static cl_device_id[] devices(cl_platform_id platform) {
    long all = CL.CL_DEVICE_TYPE_ALL;
    var devices = new cl_device_id[count(out -> CL.clGetDeviceIDs(platform, all, 0, null, out))];
    if (devices.length > 0) {
      CL.clGetDeviceIDs(platform, all, devices.length, devices, null);
    }
    return devices;
  }

  /** OpenCL reports an empty list as an error. */
  private static int count(Consumer<int[]> query) {
    int[] count = new int[1];
    try {
      query.accept(count);
    } catch (CLException e) {
      if (e.getStatus() != CL_PLATFORM_NOT_FOUND_KHR && e.getStatus() != CL.CL_DEVICE_NOT_FOUND) {
        throw e;
      }
    }
    return count[0];
  }

  private void consider(cl_platform_id platformId, cl_device_id deviceId) {
    Info platform =
        (name, size, value, out) -> CL.clGetPlatformInfo(platformId, name, size, value, out);
    Info device = (name, size, value, out) -> CL.clGetDeviceInfo(deviceId, name, size, value, out);
    if (!device.string(CL.CL_DEVICE_VERSION).startsWith("OpenCL 3.")
        || device.number(CL.CL_DEVICE_SVM_CAPABILITIES) == 0) {
      return;
    }
    SPIRV_VERSION
        .matcher(device.string(CL_DEVICE_IL_VERSION))
        .results()
        .map(match -> match.group(1))
        .max(Comparator.naturalOrder())
        .ifPresent(
            spirv -> found.add(new OpenClDevice(deviceId, describe(platform, device, spirv))));
  }

  private Device describe(Info platform, Info device, String spirvVersion) {
    String platformName = platform.string(CL.CL_PLATFORM_NAME);
    String name = device.string(CL.CL_DEVICE_NAME);
    String driver = device.string(CL.CL_DRIVER_VERSION);
    long kind = device.number(CL.CL_DEVICE_TYPE);
    String type =
        (kind & CL.CL_DEVICE_TYPE_GPU) != 0
            ? "gpu"
            : (kind & CL.CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "accelerator";
    return new Device(
        id(platformName, type, name, driver),
        platformName,
        name,
        type,
        driver,
        spirvVersion,
        (int) device.number(CL.CL_DEVICE_MAX_COMPUTE_UNITS),
        device.number(CL.CL_DEVICE_GLOBAL_MEM_SIZE),
        device.number(CL.CL_DEVICE_LOCAL_MEM_SIZE),
        (int) device.number(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE),
        features(platformName, device));
  }

  /** Such as {@code intel-cpu-5f3a9c01}; a machine's second of a kind ends in {@code -2}. */
  private String id(String platform, String type, String name, String driver) {
    String vendor =
        platform.equals(POCL) ? "pocl" : platform.toLowerCase(Locale.ROOT).split("[^a-z0-9]", 2)[0];
    String hash = HexFormat.of().toHexDigits(String.join("\n", platform, name, driver).hashCode());
    String id = String.join("-", vendor, type, hash);
    int ordinal = timesSeen.merge(id, 1, Integer::sum);
    return ordinal == 1 ? id : id + "-" + ordinal;
  }

  private static List<String> features(String platform, Info device) {
    List<String> extensions = List.of(device.string(CL.CL_DEVICE_EXTENSIONS).split(" +", -1));
    var features = new ArrayList<String>();
    if (extensions.contains("cl_khr_fp64")) {
      features.add(Device.FP64);
    }
    if (extensions.contains("cl_khr_int64_base_atomics")) {
      features.add(Device.INT64_ATOMICS);
    }
    // PoCL advertises this extension too, but its sub-groups are wrong under divergence.
    if (platform.startsWith("Intel") && extensions.contains("cl_intel_required_subgroup_size")) {
      byte[] sizes = device.bytes(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
      if (IntStream.range(0, sizes.length / Long.BYTES)
          .anyMatch(i -> ElementType.U64.read(sizes, i * Long.BYTES) == 32)) {
        features.add(Device.SUBGROUP32);
      }
    }
    return features;
  }
}
