package dev.ptxport.runner.json;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.ElementType;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The fields that give a buffer's type and contents. */
final class BufferFields {
  private static final long MAX_COUNT = 1L << 40;

  private @Nullable ElementType type;
  private @Nullable Function<ElementType, Buffer> contents;

  static Buffer read(JsonCursor json) {
    var fields = new BufferFields();
    json.fields(name -> {
      if (name.equals("count")) {
        long count = json.natural(MAX_COUNT);
        fields.setContents(type -> Buffer.zeroed(type, count));
      } else if (!fields.accept(name, json)) {
        throw JsonCursor.unknownField(name, "type", "values", "base64", "count");
      }
    });
    return fields.toBuffer(JsonCursor.required(fields.type, "type"));
  }

  static void write(JsonGenerator json, String field, Map<String, Buffer> buffers) {
    json.writeObjectPropertyStart(field);
    buffers.forEach((name, buffer) -> {
      json.writeObjectPropertyStart(name).writeStringProperty("type", buffer.type().toString());
      if (buffer.contents().length == 0 && buffer.size() > 0) {
        json.writeNumberProperty("count", buffer.size() / buffer.type().size());
      } else {
        json.writeBinaryProperty("base64", buffer.contents());
      }
      json.writeEndObject();
    });
    json.writeEndObject();
  }

  /** Reads the field if it is {@code type}, {@code values} or {@code base64}. */
  boolean accept(String name, JsonCursor json) {
    switch (name) {
      case "type" -> type = ElementType.named(json.string());
      case "values" -> {
        Numbers numbers = Numbers.read(json);
        setContents(type -> Buffer.of(type, numbers.toBytes(type)));
      }
      case "base64" -> {
        byte[] bytes = json.base64();
        setContents(type -> Buffer.of(type, bytes));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  Buffer toBuffer(ElementType defaultType) {
    if (contents == null) {
      throw new MalformedJsonException("the contents are missing, such as `values` or `base64`");
    }
    return contents.apply(requireNonNullElse(type, defaultType));
  }

  private void setContents(Function<ElementType, Buffer> given) {
    if (contents != null) {
      throw new MalformedJsonException("give only one of `values`, `base64` and `count`");
    }
    contents = given;
  }
}
