package dev.ptxport.cli.remote;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests, and repeats them for as long as {@code Retry-After} asks and patience lasts.
 *
 * <p>It uses {@link HttpURLConnection}, which starts much sooner than the JDK's newer client.
 */
public final class ServiceClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(15);
  private static final Duration WORK_TIMEOUT = Duration.ofMinutes(10);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);
  private static final int TOO_MANY_REQUESTS = 429;

  /** Below this, loading zstd takes longer than the bytes that it would save. */
  private static final int LARGEST_UNCOMPRESSED = 1 << 20;

  private final URI base;
  private final @Nullable String apiKey;
  private final Duration patience;

  ServiceClient(URI base, @Nullable String apiKey, Duration patience) {
    this.base = base;
    this.apiKey = apiKey;
    this.patience = patience;
  }

  public URI base() {
    return base;
  }

  public Reply get(String path) throws IOException {
    return get(path, 0);
  }

  /** Asks for a compressed reply if about {@code expectedBytes} make that worth while. */
  public Reply get(String path, int expectedBytes) throws IOException {
    return exchange(() -> open(path, LOOKUP_TIMEOUT, expectedBytes > LARGEST_UNCOMPRESSED));
  }

  public Reply post(String path, String contentType, byte[] body) throws IOException {
    boolean compressed = body.length > LARGEST_UNCOMPRESSED;
    byte[] sent = compressed ? Zstd.compress(body) : body;
    return exchange(() -> {
      HttpURLConnection connection = open(path, WORK_TIMEOUT, compressed);
      connection.setRequestProperty("Content-Type", contentType);
      if (compressed) {
        connection.setRequestProperty("Content-Encoding", "zstd");
      }
      connection.setDoOutput(true);
      try (OutputStream upload = connection.getOutputStream()) {
        upload.write(sent);
      }
      return connection;
    });
  }

  private Reply exchange(Request request) throws IOException {
    Duration waited = Duration.ZERO;
    while (true) {
      HttpURLConnection connection = request.start();
      var reply = new Reply(connection.getResponseCode(), body(connection));
      Duration pause = requestedPause(connection);
      if (pause == null || waited.plus(pause).compareTo(patience) > 0) {
        return reply;
      }
      sleep(pause);
      waited = waited.plus(pause);
    }
  }

  private HttpURLConnection open(String path, Duration timeout, boolean compressed)
      throws IOException {
    var connection = (HttpURLConnection) URI.create(base + path).toURL().openConnection();
    connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
    connection.setReadTimeout((int) timeout.toMillis());
    // The key goes to the named server and nowhere else.
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Accept", "application/json");
    connection.setRequestProperty("Accept-Encoding", compressed ? "zstd" : "identity");
    if (apiKey != null) {
      connection.setRequestProperty("Authorization", "Bearer " + apiKey);
    }
    return connection;
  }

  private static byte[] body(HttpURLConnection connection) throws IOException {
    boolean refused = connection.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST;
    InputStream raw = refused ? connection.getErrorStream() : connection.getInputStream();
    if (raw == null) {
      return new byte[0];
    }
    try (InputStream decoded =
        "zstd".equals(connection.getContentEncoding())
            ? new ZstdInputStreamNoFinalizer(raw)
            : raw) {
      return decoded.readAllBytes();
    }
  }

  /** {@code Retry-After} holds seconds or a date. */
  private static @Nullable Duration requestedPause(HttpURLConnection connection)
      throws IOException {
    int status = connection.getResponseCode();
    if ((status != TOO_MANY_REQUESTS && status != HttpURLConnection.HTTP_UNAVAILABLE)
        || connection.getHeaderField("Retry-After") == null) {
      return null;
    }
    int seconds = connection.getHeaderFieldInt("Retry-After", -1);
    Duration pause =
        seconds >= 0
            ? Duration.ofSeconds(seconds)
            : Duration.between(
                Instant.now(),
                Instant.ofEpochMilli(connection.getHeaderFieldDate("Retry-After", 0)));
    return Collections.max(List.of(pause, SHORTEST_PAUSE));
  }

  /** Adds up to a quarter, so that a farm's clients do not all return at once. */
  private static void sleep(Duration pause) throws InterruptedIOException {
    try {
      Thread.sleep(pause.plusMillis(ThreadLocalRandom.current().nextLong(pause.toMillis() / 4)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private interface Request {
    HttpURLConnection start() throws IOException;
  }
}
