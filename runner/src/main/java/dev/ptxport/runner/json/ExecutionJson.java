package dev.ptxport.runner.json;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.Names;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.translator.api.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The JSON form of an execution. A reader skips the fields that it does not know. */
public final class ExecutionJson {
  private @Nullable String id;
  private @Nullable Device device;
  private @Nullable Status status;
  private @Nullable String message;
  private @Nullable Profile profile;
  private Map<String, Buffer> buffers = Map.of();
  private List<Long> kernelNanos = List.of();
  private String stdout = "";
  private boolean stdoutTruncated;

  private ExecutionJson() {}

  public static void write(Execution execution, OutputStream out) throws IOException {
    JsonCursor.write(out, json -> write(json, execution));
  }

  public static Execution read(InputStream in) throws IOException {
    return JsonCursor.read(in, new ExecutionJson()::readExecution);
  }

  private static void write(JsonGenerator json, Execution execution) {
    Result result = execution.result();
    json.writeStartObject()
        .writeStringProperty("id", execution.id())
        .writeStringProperty("status", result.status().toString());
    if (result.message() != null) {
      json.writeStringProperty("message", result.message());
    }
    DeviceJson.write(json.writeName("device"), execution.device());
    if (result.profile() != null) {
      json.writeStringProperty("profile", result.profile().toString());
    }
    BufferFields.write(json, "buffers", result.buffers());
    json.writeArrayPropertyStart("launches");
    for (long nanos : result.kernelNanos()) {
      json.writeStartObject().writeNumberProperty("kernelNanos", nanos).writeEndObject();
    }
    json.writeEndArray().writeStringProperty("stdout", result.stdout());
    if (result.stdoutTruncated()) {
      json.writeBooleanProperty("stdoutTruncated", true);
    }
    json.writeEndObject();
  }

  private Execution readExecution(JsonCursor json) {
    json.fields(name -> {
      switch (name) {
        case "id" -> id = json.string();
        case "device" -> device = DeviceJson.read(json);
        case "status" -> status = Names.constant(Status.class, "status", json.string());
        case "message" -> message = json.string();
        case "profile" -> profile = Names.constant(Profile.class, "profile", json.string());
        case "buffers" -> buffers = json.map(BufferFields::read);
        case "launches" -> kernelNanos = json.list(ExecutionJson::readKernelNanos);
        case "stdout" -> stdout = json.string();
        case "stdoutTruncated" -> stdoutTruncated = json.text().equals("true");
        default -> json.skip();
      }
    });
    var result =
        new Result(
            JsonCursor.required(status, "status"),
            message,
            profile,
            buffers,
            kernelNanos,
            stdout,
            stdoutTruncated);
    return new Execution(
        JsonCursor.required(id, "id"), JsonCursor.required(device, "device"), result);
  }

  private static long readKernelNanos(JsonCursor json) {
    return json.only("kernelNanos", nanos -> nanos.natural(Long.MAX_VALUE));
  }
}
