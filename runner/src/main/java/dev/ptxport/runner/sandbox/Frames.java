package dev.ptxport.runner.sandbox;

import dev.ptxport.runner.model.ElementType;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Length-prefixed messages on a pipe. */
final class Frames {
  private Frames() {}

  static void write(OutputStream pipe, byte[] message) throws IOException {
    pipe.write(ElementType.U32.toBytes(message.length));
    pipe.write(message);
    pipe.flush();
  }

  static byte[] read(InputStream pipe, long longest) throws IOException {
    long length = ElementType.U32.read(readFully(pipe, Integer.BYTES), 0);
    if (length > Math.min(longest, Integer.MAX_VALUE)) {
      throw new IOException("a message of " + length + " bytes");
    }
    return readFully(pipe, (int) length);
  }

  private static byte[] readFully(InputStream pipe, int length) throws IOException {
    byte[] bytes = new byte[length];
    new DataInputStream(pipe).readFully(bytes);
    return bytes;
  }
}
