package dev.ptxport.runner.json;

import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.Launch;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The JSON form of a launch. */
final class LaunchFields {
  private @Nullable String kernel;
  private @Nullable Dim3 grid;
  private @Nullable Dim3 block;
  private int sharedBytes;
  private List<Argument> arguments = List.of();

  static Launch read(JsonCursor json) {
    var fields = new LaunchFields();
    json.fields(name -> fields.accept(name, json));
    return new Launch(
        JsonCursor.required(fields.kernel, "kernel"),
        JsonCursor.required(fields.grid, "grid"),
        JsonCursor.required(fields.block, "block"),
        fields.sharedBytes,
        fields.arguments);
  }

  static void write(JsonGenerator json, Launch launch) {
    json.writeStartObject().writeStringProperty("kernel", launch.kernel());
    writeExtents(json, "grid", launch.grid());
    writeExtents(json, "block", launch.block());
    json.writeNumberProperty("sharedBytes", launch.sharedBytes()).writeArrayPropertyStart("args");
    launch.arguments().forEach(argument -> ArgumentFields.write(json, argument));
    json.writeEndArray().writeEndObject();
  }

  private static void writeExtents(JsonGenerator json, String name, Dim3 extents) {
    json.writeName(name).writeArray(new int[] {extents.x(), extents.y(), extents.z()}, 0, 3);
  }

  private void accept(String name, JsonCursor json) {
    switch (name) {
      case "kernel" -> kernel = json.string();
      case "grid" -> grid = Dim3.of(json.list(JsonCursor::natural));
      case "block" -> block = Dim3.of(json.list(JsonCursor::natural));
      case "sharedBytes" -> sharedBytes = json.natural();
      case "args" -> arguments = json.list(ArgumentFields::read);
      default ->
          throw JsonCursor.unknownField(name, "kernel", "grid", "block", "sharedBytes", "args");
    }
  }
}
