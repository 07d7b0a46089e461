package dev.ptxport.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A port on this machine, which is the only place that the benchmarks send anything to. */
public record Loopback(int port) {
  public static final String HOST = "127.0.0.1";
  private static final int READ_TIMEOUT_MILLIS = 120_000;

  @SuppressWarnings("ArrayRecordComponent")
  public record Reply(byte[] body, UnaryOperator<String> headers) {
    public String header(String name) {
      return headers.apply(name);
    }
  }

  public static Loopback free() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return new Loopback(socket.getLocalPort());
    }
  }

  public String url(String path) {
    return "http://" + HOST + ":" + port + path;
  }

  /** Throws unless something listens. */
  public void connect() throws IOException {
    new Socket(InetAddress.getLoopbackAddress(), port).close();
  }

  public Reply get(String path) throws IOException {
    return send("GET", path, Map.of(), new byte[0]);
  }

  /**
   * Sends one request on a kept connection, and throws unless it succeeds. The blocking client
   * keeps to the caller's thread, where {@code HttpClient}'s hand-overs would show in the figures.
   */
  public Reply send(String method, String path, Map<String, String> headers, byte[] body)
      throws IOException {
    var connection =
        (HttpURLConnection) URI.create(url(path)).toURL().openConnection(Proxy.NO_PROXY);
    connection.setRequestMethod(method);
    connection.setInstanceFollowRedirects(false);
    connection.setReadTimeout(READ_TIMEOUT_MILLIS);
    connection.setRequestProperty("Accept", "*/*");
    headers.forEach(connection::setRequestProperty);
    if (body.length > 0) {
      connection.setDoOutput(true);
      // Not streamed, since the client would then spend a millisecond probing its connection.
      try (OutputStream out = connection.getOutputStream()) {
        out.write(body);
      }
    }
    int status = connection.getResponseCode();
    if (status >= 300) {
      try (InputStream problem = connection.getErrorStream()) {
        String detail = problem == null ? "" : new String(problem.readNBytes(500), UTF_8);
        throw new IOException("%s %s answered %d %s".formatted(method, path, status, detail));
      }
    }
    try (InputStream in = connection.getInputStream()) {
      return new Reply(
          in.readAllBytes(), name -> requireNonNullElse(connection.getHeaderField(name), ""));
    }
  }
}
