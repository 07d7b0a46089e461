package dev.ptxport.runner.json;

import dev.ptxport.runner.model.Device;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The JSON form of devices. A reader skips the fields that it does not know. */
public final class DeviceJson {
  private DeviceJson() {}

  /** The body of {@code GET /devices}; {@code message} says why there are none. */
  public static byte[] writeAll(List<Device> devices, @Nullable String message) {
    return JsonCursor.write(json -> {
      json.writeStartObject().writeArrayPropertyStart("devices");
      devices.forEach(device -> write(json, device));
      json.writeEndArray();
      if (message != null) {
        json.writeStringProperty("message", message);
      }
      json.writeEndObject();
    });
  }

  public static byte[] writeAll(List<Device> devices) {
    return writeAll(devices, null);
  }

  public static List<Device> readAll(InputStream in) throws IOException {
    return JsonCursor.read(in, json -> json.only("devices", list -> list.list(DeviceJson::read)));
  }

  static void write(JsonGenerator json, Device device) {
    json.writeStartObject()
        .writeStringProperty("id", device.id())
        .writeStringProperty("platform", device.platform())
        .writeStringProperty("name", device.name())
        .writeStringProperty("type", device.type())
        .writeStringProperty("driver", device.driver())
        .writeStringProperty("spirvVersion", device.spirvVersion())
        .writeNumberProperty("computeUnits", device.computeUnits())
        .writeNumberProperty("memoryBytes", device.memoryBytes())
        .writeNumberProperty("maxSharedBytes", device.maxSharedBytes())
        .writeNumberProperty("maxThreads", device.maxThreads())
        .writeArrayPropertyStart("features");
    device.features().forEach(json::writeString);
    json.writeEndArray().writeEndObject();
  }

  static Device read(JsonCursor json) {
    var strings = new HashMap<String, String>();
    var numbers = new HashMap<String, Long>();
    var features = new ArrayList<String>();
    json.fields(name -> {
      switch (name) {
        case "id", "platform", "name", "type", "driver", "spirvVersion" ->
            strings.put(name, json.string());
        case "computeUnits", "memoryBytes", "maxSharedBytes", "maxThreads" ->
            numbers.put(name, json.natural(Long.MAX_VALUE));
        case "features" -> features.addAll(json.list(JsonCursor::string));
        default -> json.skip();
      }
    });
    return new Device(
        field(strings, "id"),
        field(strings, "platform"),
        field(strings, "name"),
        field(strings, "type"),
        field(strings, "driver"),
        field(strings, "spirvVersion"),
        field(numbers, "computeUnits").intValue(),
        field(numbers, "memoryBytes"),
        field(numbers, "maxSharedBytes"),
        field(numbers, "maxThreads").intValue(),
        features);
  }

  private static <T> T field(Map<String, T> fields, String name) {
    return JsonCursor.required(fields.get(name), name);
  }
}
