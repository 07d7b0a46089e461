package dev.ptxport.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;

/** A connection for what a well-behaved client never sends: half a body, or a foreign Host. */
public final class Wire implements AutoCloseable {
  private static final int PATIENCE_MILLIS = 60_000;

  private final Socket socket;
  private final BufferedReader reply;

  public Wire(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(PATIENCE_MILLIS);
    socket.setTcpNoDelay(true);
    reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
  }

  /** Sends the head of a POST, with these headers. */
  public static Wire post(int port, String target, String... headers) throws IOException {
    return new Wire(port)
        .send("POST " + target + " HTTP/1.1\r\nHost: localhost\r\n")
        .send(String.join("\r\n", headers) + "\r\n\r\n");
  }

  public Wire send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return this;
  }

  public Wire sendChunk(String text) throws IOException {
    return send("%x\r\n%s\r\n".formatted(text.getBytes(UTF_8).length, text));
  }

  /** Whether the node has sent anything that is not yet read. */
  public boolean hasAnswer() throws IOException {
    return reply.ready();
  }

  /** Waits for the next status line. */
  public int status() throws IOException {
    return Integer.parseInt(lineStarting("HTTP/1.1 ").substring(9, 12));
  }

  /** Reads up to the next line that starts with {@code prefix}. */
  public String lineStarting(String prefix) throws IOException {
    for (String line = reply.readLine(); line != null; line = reply.readLine()) {
      if (line.startsWith(prefix)) {
        return line;
      }
    }
    throw new EOFException("the node closed the connection");
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
