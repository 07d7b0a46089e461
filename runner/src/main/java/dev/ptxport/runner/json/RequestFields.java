package dev.ptxport.runner.json;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that requests and case files share. */
final class RequestFields {
  private static final List<String> NAMES =
      List.of("options", "device", "buffers", "globals", "launches", "read", "heapBytes");
  private static final long MIN_HEAP_BYTES = 4096;
  private static final long MAX_HEAP_BYTES = 1L << 40;

  private Map<String, String> options = Map.of();
  private @Nullable String device;
  private Map<String, Buffer> buffers = Map.of();
  private Map<String, Buffer> globals = Map.of();
  private List<Launch> launches = List.of();
  private @Nullable List<String> read;
  private long heapBytes = Workload.DEFAULT_HEAP_BYTES;

  /** Reads one field; {@code others} are the names that the caller handles itself. */
  void accept(String name, JsonCursor json, String... others) {
    switch (name) {
      case "options" -> options = json.map(JsonCursor::text);
      case "device" -> device = json.string();
      case "buffers" -> buffers = json.map(BufferFields::read);
      case "globals" -> globals = json.map(BufferFields::read);
      case "launches" -> launches = json.list(LaunchFields::read);
      case "read" -> read = json.list(JsonCursor::string);
      case "heapBytes" -> heapBytes = Math.max(MIN_HEAP_BYTES, json.natural(MAX_HEAP_BYTES));
      default ->
          throw JsonCursor.unknownField(
              name, Stream.concat(Stream.of(others), NAMES.stream()).toArray(String[]::new));
    }
  }

  Map<String, Buffer> buffers() {
    return buffers;
  }

  /** Returns {@code needed} as well as the buffers that {@code read} names, by default all. */
  Request toRequest(byte[] source, Collection<String> needed) {
    var returned = new ArrayList<>(needed);
    returned.addAll(requireNonNullElse(read, needed.isEmpty() ? buffers.keySet() : List.of()));
    return new Request(
        source, options, device, new Workload(buffers, globals, launches, returned, heapBytes));
  }
}
