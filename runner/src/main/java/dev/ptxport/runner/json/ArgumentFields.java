package dev.ptxport.runner.json;

import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.ElementType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JsonGenerator;

/** The JSON form of an argument, and of a pointer inside one. */
final class ArgumentFields {
  private static final String FORMS =
      "an argument is a scalar such as {\"u32\": 1}, an address {\"buffer\", \"offset\"}"
          + " or an aggregate {\"base64\", \"pointers\"}";

  private final Set<String> given = new HashSet<>();
  private byte[] bytes = new byte[0];
  private List<Argument.Address> pointers = List.of();
  private String buffer = "";
  private long offset;
  private int at;

  private ArgumentFields(JsonCursor json, boolean nested) {
    json.fields(name -> {
      given.add(name);
      switch (name) {
        case "buffer" -> buffer = json.string();
        case "offset" -> offset = json.natural(Long.MAX_VALUE);
        case "at" -> at = json.natural();
        case "base64" -> bytes = json.base64();
        case String _ when name.equals("pointers") && !nested ->
            pointers = json.list(ArgumentFields::readPointer);
        default -> {
          ElementType type = ElementType.named(name);
          bytes = type.toBytes(Numbers.bitsOf(type, json.number()));
        }
      }
    });
  }

  static Argument read(JsonCursor json) {
    var fields = new ArgumentFields(json, false);
    if (fields.hasForm(Set.of("buffer"), "offset")) {
      return Argument.address(fields.buffer, fields.offset);
    }
    boolean scalar = fields.given.size() == 1 && fields.bytes.length > 0;
    if (scalar || fields.hasForm(Set.of("base64"), "pointers")) {
      return new Argument(fields.bytes, fields.pointers);
    }
    throw new MalformedJsonException(FORMS);
  }

  static void write(JsonGenerator json, Argument argument) {
    json.writeStartObject().writeBinaryProperty("base64", argument.bytes());
    json.writeArrayPropertyStart("pointers");
    for (Argument.Address address : argument.addresses()) {
      json.writeStartObject()
          .writeNumberProperty("at", address.at())
          .writeStringProperty("buffer", address.buffer())
          .writeNumberProperty("offset", address.offset())
          .writeEndObject();
    }
    json.writeEndArray().writeEndObject();
  }

  private static Argument.Address readPointer(JsonCursor json) {
    var fields = new ArgumentFields(json, true);
    if (!fields.hasForm(Set.of("at", "buffer"), "offset")) {
      throw new MalformedJsonException("a pointer has `at`, `buffer` and perhaps `offset`");
    }
    return new Argument.Address(fields.at, fields.buffer, fields.offset);
  }

  private boolean hasForm(Set<String> required, String optional) {
    return given.containsAll(required)
        && given.size() == required.size() + (given.contains(optional) ? 1 : 0);
  }
}
