package dev.ptxport.runner.model;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An OpenCL device that takes SPIR-V and has shared virtual memory.
 *
 * @param id the same for the same model and driver on any machine
 * @param type {@code gpu}, {@code cpu} or {@code accelerator}
 * @param spirvVersion the highest that it takes
 * @param maxSharedBytes the most shared memory of a block
 * @param maxThreads the largest work-group
 * @param features those of {@link #FP64}, {@link #INT64_ATOMICS} and {@link #SUBGROUP32} it has
 */
public record Device(
    String id,
    String platform,
    String name,
    String type,
    String driver,
    String spirvVersion,
    int computeUnits,
    long memoryBytes,
    long maxSharedBytes,
    int maxThreads,
    List<String> features) {
  public static final String FP64 = "fp64";
  public static final String INT64_ATOMICS = "int64-atomics";

  /** Sub-groups that are 32 real SIMD lanes. */
  public static final String SUBGROUP32 = "subgroup32";

  /** The likely fastest first. */
  public static final Comparator<Device> PREFERENCE =
      Comparator.comparing((Device device) -> !device.type.equals("gpu"))
          .thenComparing(device -> !device.has(SUBGROUP32));

  public Device withMemoryBytes(long memoryBytes) {
    return new Device(
        id,
        platform,
        name,
        type,
        driver,
        spirvVersion,
        computeUnits,
        memoryBytes,
        maxSharedBytes,
        maxThreads,
        features);
  }

  public boolean has(String feature) {
    return features.contains(feature);
  }

  /**
   * The devices that {@code query} names, in their given order. A platform's name counts before a
   * device's, since other platforms' CPU devices also have "Intel" in theirs.
   */
  public static List<Device> select(List<Device> devices, @Nullable String query) {
    if (query == null) {
      return devices;
    }
    String part = query.toLowerCase(Locale.ROOT);
    return Stream.<Predicate<Device>>of(
            device -> device.id.equals(part),
            device -> device.platform.toLowerCase(Locale.ROOT).contains(part),
            device -> device.name.toLowerCase(Locale.ROOT).contains(part))
        .map(rule -> devices.stream().filter(rule).toList())
        .filter(matches -> !matches.isEmpty())
        .findFirst()
        .orElse(List.of());
  }
}
