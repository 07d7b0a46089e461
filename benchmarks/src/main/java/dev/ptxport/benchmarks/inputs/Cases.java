package dev.ptxport.benchmarks.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.json.RequestJson;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Tolerance;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Turns a twin's launch description into an execution. */
public final class Cases {
  private static final JsonMapper JSON = JsonMapper.shared();

  private Cases() {}

  /** The least that can be executed: one warp of a multiply and add. */
  public static Twin tiny() {
    return new Twin(
        "scale0",
        new String(Shape.SMALL_KERNELS.generate(1), UTF_8),
        """
        kernel void scale0(int count, global float* data) {
          int i = get_global_id(0);
          if (i < count) data[i] = fma(data[i], 1.5f, (float)i);
        }
        """,
        """
        {"buffers": {"data": {"type": "f32", "count": 32}},
         "launches": [{"kernel": "scale0", "grid": [1], "block": [32],
                       "args": [{"s32": 32}, {"buffer": "data"}]}],
         "compare": {"data": {"rel": 0, "abs": 0}}}
        """);
  }

  /** Launches the kernel {@code launches} times, and reads the buffers that are compared. */
  public static Request request(Twin twin, int launches) throws IOException {
    var request = (ObjectNode) JSON.readTree(twin.launch());
    request.remove(List.of("ptx", "compare"));
    request.put("source", twin.ptx());
    tolerances(twin).keySet().forEach(request.putArray("read")::add);
    JsonNode launch = request.required("launches").required(0);
    request.putArray("launches").addAll(Collections.nCopies(launches, launch));
    for (JsonNode buffer : request.required("buffers")) {
      if (buffer.has("random")) {
        ((ObjectNode) buffer).put("base64", random(buffer)).remove(List.of("random", "count"));
      }
    }
    return RequestJson.read(new ByteArrayInputStream(JSON.writeValueAsBytes(request)));
  }

  /** How far each output may be from the twin's. */
  public static Map<String, Tolerance> tolerances(Twin twin) {
    var tolerances = new LinkedHashMap<String, Tolerance>();
    for (var buffer : JSON.readTree(twin.launch()).required("compare").properties()) {
      JsonNode limits = buffer.getValue();
      tolerances.put(
          buffer.getKey(),
          new Tolerance(0, limits.required("abs").asDouble(), limits.required("rel").asDouble()));
    }
    return tolerances;
  }

  private static byte[] random(JsonNode buffer) {
    ElementType type = ElementType.named(buffer.required("type").asString());
    int count = buffer.required("count").asInt();
    JsonNode range = buffer.required("random");
    var random = new SplittableRandom(range.required("seed").asLong());
    JsonNode min = range.required("min");
    JsonNode max = range.required("max");
    LongStream bits =
        type.isFloat()
            ? random.doubles(count, min.asDouble(), max.asDouble()).mapToLong(type::bitsOf)
            : random.longs(count, min.asLong(), max.asLong() + 1);
    return type.toBytes(bits.toArray());
  }
}
