package dev.ptxport.service.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.json.DeviceJson;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.wire.JobCodec;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/**
 * A connection to the queue in Valkey, opened at its first use, and the names of the queue's keys.
 * Every method throws {@link RedisException} while Valkey is away.
 */
final class QueueConnection implements AutoCloseable {
  /** The steps that must be atomic, each a Lua file beside this class. */
  enum Script {
    SUBMIT,
    START,
    RENEW,
    FINISH,
    ADVERTISE,
    FLEET;

    private final String source = load(name().toLowerCase(Locale.ROOT) + ".lua");

    private static String load(String name) {
      try {
        return new ClassPathResource(name, QueueConnection.class).getContentAsString(UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** All that a worker's credentials may touch starts with {@code ptxport:execution:}. */
  static final String PREFIX = "ptxport:execution:" + JobCodec.VERSION + ":";

  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final RedisClient client;
  private @Nullable StatefulRedisConnection<String, byte[]> connection;

  QueueConnection(RedisClient client) {
    this.client = client;
  }

  synchronized RedisCommands<String, byte[]> commands() {
    if (connection == null) {
      connection = client.connect(RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE));
      connection.setTimeout(TIMEOUT);
    }
    return connection.sync();
  }

  /** Arguments are passed as they are if they are bytes, and otherwise as text. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  <T> T run(Script script, ScriptOutputType type, List<String> keys, Object... arguments) {
    byte[][] values =
        Stream.of(arguments)
            .map(value -> value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8))
            .toArray(byte[][]::new);
    return commands().eval(script.source, type, keys.toArray(String[]::new), values);
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      connection.close();
    }
  }

  static List<Device> readDevices(byte[] json) {
    try {
      return DeviceJson.readAll(new ByteArrayInputStream(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
