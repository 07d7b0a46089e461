package dev.ptxport.devicetests;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.opencl.OpenClDevice;
import dev.ptxport.translator.api.Profile;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A runtime of this process with a profile. Tests run in-process, which is many times faster. */
public enum Target {
  INTEL("Intel", Profile.PORTABLE),
  INTEL_SUBGROUP32("Intel", Profile.SUBGROUP32),
  POCL("Portable", Profile.PORTABLE);

  private static final Map<Device, OpenClDevice> DEVICES = discover();

  private final String platform;
  private final Profile profile;

  Target(String platform, Profile profile) {
    this.platform = platform;
    this.profile = profile;
  }

  /** All, or those that the property {@code targets} lists, such as {@code intel,pocl}. */
  public static List<Target> selected() {
    String names = System.getProperty("targets", "");
    return names.isEmpty()
        ? List.of(values())
        : Stream.of(names.split(",")).map(name -> valueOf(name.toUpperCase(Locale.ROOT))).toList();
  }

  Profile profile() {
    return profile;
  }

  /** Skips the calling test if the runtime is missing. */
  OpenClDevice device() {
    List<Device> matches = Device.select(List.copyOf(DEVICES.keySet()), platform);
    assumeFalse(
        matches.isEmpty(),
        "no OpenCL platform named " + platform + "; `make test` installs it into .tools/env");
    return DEVICES.get(matches.getFirst());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static Map<Device, OpenClDevice> discover() {
    try {
      return OpenClDevice.discover().stream()
          .collect(Collectors.toMap(OpenClDevice::description, device -> device));
    } catch (LinkageError noIcdLoader) {
      return Map.of();
    }
  }
}
