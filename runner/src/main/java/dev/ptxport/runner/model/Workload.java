package dev.ptxport.runner.model;

import java.util.List;
import java.util.Map;

/**
 * Memory, and launches to run in order on one loaded module.
 *
 * @param globals written to the module's variables before the first launch
 * @param read the buffers to return
 * @param heapBytes the room for the device's {@code malloc}
 */
public record Workload(
    Map<String, Buffer> buffers,
    Map<String, Buffer> globals,
    List<Launch> launches,
    List<String> read,
    long heapBytes) {
  /** As in CUDA. */
  public static final long DEFAULT_HEAP_BYTES = 8 << 20;

  public Workload {
    if (launches.isEmpty()) {
      throw new InvalidRequestException("`launches` needs at least one launch");
    }
    read = read.stream().distinct().toList();
    for (String name : read) {
      Names.find(buffers, "buffer", name);
    }
    for (Launch launch : launches) {
      for (Argument argument : launch.arguments()) {
        checkAddresses(argument, buffers);
      }
    }
  }

  /** With no globals, returning every buffer. */
  public static Workload of(Map<String, Buffer> buffers, Launch... launches) {
    return new Workload(
        buffers, Map.of(), List.of(launches), List.copyOf(buffers.keySet()), DEFAULT_HEAP_BYTES);
  }

  private static void checkAddresses(Argument argument, Map<String, Buffer> buffers) {
    for (Argument.Address address : argument.addresses()) {
      long size = Names.find(buffers, "buffer", address.buffer()).size();
      if (address.offset() < 0 || address.offset() > size) {
        throw new InvalidRequestException(
            "offset %d is outside buffer `%s`, which has %d bytes"
                .formatted(address.offset(), address.buffer(), size));
      }
      if (address.at() < 0 || address.at() > argument.bytes().length - Long.BYTES) {
        throw new InvalidRequestException(
            "a pointer at byte %d does not fit an argument of %d bytes"
                .formatted(address.at(), argument.bytes().length));
      }
    }
  }
}
