package dev.ptxport.runner.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Names;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a message apart, in memory bounded by its length. */
final class WireReader {
  private static final int LONGEST_LIST = 1 << 20;

  private final ByteBuffer message;

  private WireReader(byte[] message) {
    this.message = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
  }

  static <T> T read(byte[] message, Function<WireReader, T> reader) {
    try {
      return reader.apply(new WireReader(message));
    } catch (BufferUnderflowException | InvalidRequestException e) {
      throw new MalformedMessageException(e.toString());
    }
  }

  long number() {
    return message.getLong();
  }

  int smallNumber() {
    return bounded(Integer.MAX_VALUE);
  }

  boolean flag() {
    return number() != 0;
  }

  byte[] bytes() {
    byte[] bytes = new byte[bounded(message.remaining())];
    message.get(bytes);
    return bytes;
  }

  String string() {
    return new String(bytes(), UTF_8);
  }

  <E extends Enum<E>> E constant(Class<E> type) {
    return Names.constant(type, "constant", string());
  }

  <T> List<T> list(Supplier<T> element) {
    var list = new ArrayList<T>();
    for (int left = bounded(LONGEST_LIST); left > 0; left--) {
      list.add(element.get());
    }
    return list;
  }

  <T> @Nullable T optional(Supplier<T> element) {
    return flag() ? element.get() : null;
  }

  private int bounded(int most) {
    long value = number();
    if (value < 0 || value > most) {
      throw new MalformedMessageException("a length of " + value);
    }
    return (int) value;
  }
}
