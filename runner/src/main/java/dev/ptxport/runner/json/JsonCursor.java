package dev.ptxport.runner.json;

import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Names;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.Base64Variants;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** Walks a JSON document once. Any complaint about it names the place, as a JSON pointer. */
final class JsonCursor {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  /** The longest list or map of anything but numbers. */
  private static final int MAX_ENTRIES = 65_536;

  /** Bounds the objects of a whole document, which take far more memory than their text. */
  private static final int MAX_OBJECTS = 1 << 20;

  private final JsonParser parser;
  private int objects;

  private JsonCursor(JsonParser parser) {
    this.parser = parser;
  }

  /** Applies {@code reader} to the document's one value. */
  static <T> T read(InputStream in, Function<JsonCursor, T> reader) throws IOException {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), in)) {
      return new JsonCursor(parser).document(reader);
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      throw new MalformedJsonException(MalformedJsonException.describe(e));
    }
  }

  static void write(OutputStream out, Consumer<JsonGenerator> writer) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
      writer.accept(json);
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  static byte[] write(Consumer<JsonGenerator> writer) {
    var out = new ByteArrayOutputStream();
    try {
      write(out, writer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private <T> T document(Function<JsonCursor, T> reader) {
    try {
      parser.nextToken();
      T value = reader.apply(this);
      if (parser.nextToken() != null) {
        throw new MalformedJsonException("the JSON goes on after its first value");
      }
      return value;
    } catch (InvalidRequestException e) {
      String place = parser.streamReadContext().pathAsPointer().toString();
      String message = (place.isEmpty() ? "" : place + ": ") + e.getMessage();
      throw e instanceof MalformedJsonException
          ? new MalformedJsonException(message)
          : new InvalidRequestException(message);
    }
  }

  /** Calls {@code field} with each name, to read its value. A null value counts as absent. */
  void fields(Consumer<String> field) {
    expect(JsonToken.START_OBJECT, "an object");
    if (++objects > MAX_OBJECTS) {
      throw new MalformedJsonException("more than " + MAX_OBJECTS + " objects");
    }
    for (int count = 1; parser.nextToken() != JsonToken.END_OBJECT; count++) {
      requireFew(count);
      String name = parser.currentName();
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        field.accept(name);
      }
    }
  }

  /** Reads one field of an object, and skips the others. */
  <T> T only(String field, Function<JsonCursor, T> value) {
    var found = new HashMap<String, T>();
    fields(name -> {
      if (name.equals(field)) {
        found.put(name, value.apply(this));
      } else {
        skip();
      }
    });
    return required(found.get(field), field);
  }

  void elements(Runnable element) {
    expect(JsonToken.START_ARRAY, "an array");
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      element.run();
    }
  }

  <T> List<T> list(Function<JsonCursor, T> element) {
    var list = new ArrayList<T>();
    elements(() -> {
      requireFew(list.size() + 1);
      list.add(element.apply(this));
    });
    return list;
  }

  <T> Map<String, T> map(Function<JsonCursor, T> value) {
    var map = new LinkedHashMap<String, T>();
    fields(name -> map.put(name, value.apply(this)));
    return map;
  }

  String string() {
    expect(JsonToken.VALUE_STRING, "a string");
    return parser.getString();
  }

  /** A string, number or flag as its text; a list of them joined by commas. */
  String text() {
    return parser.hasToken(JsonToken.START_ARRAY)
        ? String.join(",", list(JsonCursor::string))
        : scalarText();
  }

  byte[] base64() {
    expect(JsonToken.VALUE_STRING, "base64 text");
    return parser.getBinaryValue(Base64Variants.MIME_NO_LINEFEEDS.withPaddingAllowed());
  }

  /**
   * A {@link BigInteger} for an integer, otherwise a finite {@link Double}. {@code -0} is a double,
   * since that is how jq writes a float's negative zero.
   */
  Number number() {
    if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
        return parser.getBigIntegerValue();
      }
      long value = parser.getLongValue();
      return value == 0 && parser.getString().startsWith("-")
          ? (Number) (-0.0)
          : BigInteger.valueOf(value);
    }
    expect(JsonToken.VALUE_NUMBER_FLOAT, "a number");
    double value = parser.getDoubleValue();
    if (!Double.isFinite(value)) {
      throw new InvalidRequestException(parser.getString() + " does not fit f64");
    }
    return value;
  }

  long natural(long most) {
    Number number = number();
    // Many writers of JSON spell 2 as 2.0. From 2^53 up, a double may have lost digits.
    if (number instanceof Double real && real == Math.rint(real) && Math.abs(real) < 0x1p53) {
      number = BigInteger.valueOf(real.longValue());
    }
    if (number instanceof BigInteger value
        && value.signum() >= 0
        && value.compareTo(BigInteger.valueOf(most)) <= 0) {
      return value.longValue();
    }
    throw new MalformedJsonException(
        "expected an integer from 0 to %d, found %s".formatted(most, parser.getString()));
  }

  int natural() {
    return (int) natural(Integer.MAX_VALUE);
  }

  void skip() {
    parser.skipChildren();
  }

  static <T> T required(@Nullable T value, String field) {
    if (value == null) {
      throw new MalformedJsonException("`" + field + "` is missing");
    }
    return value;
  }

  static InvalidRequestException unknownField(String name, String... known) {
    return new MalformedJsonException(
        String.valueOf(Names.unknown("field", name, List.of(known)).getMessage()));
  }

  private String scalarText() {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      throw new MalformedJsonException("expected a string, a number or a flag, found an object");
    }
    return parser.getString();
  }

  private static void requireFew(int count) {
    if (count > MAX_ENTRIES) {
      throw new MalformedJsonException("more than " + MAX_ENTRIES + " entries");
    }
  }

  private void expect(JsonToken token, String description) {
    if (!parser.hasToken(token)) {
      String found =
          switch (parser.currentToken()) {
            case null -> "nothing";
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "a string";
            default -> parser.getString();
          };
      throw new MalformedJsonException("expected " + description + ", found " + found);
    }
  }
}
