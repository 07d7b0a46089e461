package dev.ptxport.runner.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The body of {@code POST /executions}. */
public final class RequestJson {
  private final RequestFields fields = new RequestFields();
  private byte @Nullable [] source;

  private RequestJson() {}

  /**
   * Reads a request from a stream that the caller bounds and closes.
   *
   * @throws MalformedJsonException if it is not of a request's shape
   * @throws InvalidRequestException if its parts do not fit each other
   */
  public static Request read(InputStream in) throws IOException {
    var request = new RequestJson();
    return request.fields.toRequest(JsonCursor.read(in, request::readSource), List.of());
  }

  public static byte[] write(Request request) {
    return JsonCursor.write(json -> write(json, request));
  }

  private static void write(JsonGenerator json, Request request) {
    Workload workload = request.workload();
    json.writeStartObject().writeStringProperty("source", new String(request.source(), UTF_8));
    if (request.device() != null) {
      json.writeStringProperty("device", request.device());
    }
    json.writeObjectPropertyStart("options");
    request.options().forEach(json::writeStringProperty);
    json.writeEndObject();
    BufferFields.write(json, "buffers", workload.buffers());
    BufferFields.write(json, "globals", workload.globals());
    json.writeArrayPropertyStart("launches");
    workload.launches().forEach(launch -> LaunchFields.write(json, launch));
    json.writeEndArray().writeArrayPropertyStart("read");
    workload.read().forEach(json::writeString);
    json.writeEndArray().writeNumberProperty("heapBytes", workload.heapBytes()).writeEndObject();
  }

  private byte[] readSource(JsonCursor json) {
    json.fields(name -> {
      if (name.equals("source")) {
        source = json.string().getBytes(UTF_8);
      } else {
        fields.accept(name, json, "source");
      }
    });
    return JsonCursor.required(source, "source");
  }
}
