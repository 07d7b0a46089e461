package dev.ptxport.runner.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.model.ElementType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds a message. Arrays are kept as they are until the end, so large ones are copied once. */
final class WireWriter {
  private final List<byte[]> parts = new ArrayList<>();

  void number(long value) {
    parts.add(ElementType.U64.toBytes(value));
  }

  void flag(boolean value) {
    number(value ? 1 : 0);
  }

  void bytes(byte[] value) {
    number(value.length);
    parts.add(value);
  }

  void string(Object value) {
    bytes(value.toString().getBytes(UTF_8));
  }

  <T> void list(Collection<T> values, Consumer<T> element) {
    number(values.size());
    values.forEach(element);
  }

  <T> void optional(@Nullable T value, Consumer<T> element) {
    list(value == null ? List.<T>of() : List.of(value), element);
  }

  byte[] toBytes() {
    long length = parts.stream().mapToLong(part -> part.length).sum();
    ByteBuffer message = ByteBuffer.allocate(Math.toIntExact(length));
    parts.forEach(message::put);
    return message.array();
  }
}
