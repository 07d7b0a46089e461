package dev.ptxport.translator.syntax;

import java.nio.charset.StandardCharsets;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/**
 * The source's bytes as the lexer's characters. PTX is ASCII, and other bytes can stand only in
 * comments and strings, so they all read as DEL and their encoding never matters.
 */
final class ByteStream implements CharStream {
  private static final int DEL = 0x7f;

  private final byte[] bytes;
  private final int end;
  private int position;

  ByteStream(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.position = start;
    this.end = end;
  }

  @Override
  public int LA(int ahead) {
    int at = position + (ahead > 0 ? ahead - 1 : ahead);
    if (at >= end) {
      return EOF;
    }
    int next = bytes[at];
    return next < 0 ? DEL : next;
  }

  @Override
  public void consume() {
    position++;
  }

  @Override
  public int index() {
    return position;
  }

  @Override
  public void seek(int index) {
    position = index;
  }

  @Override
  public int size() {
    return end;
  }

  @Override
  public int mark() {
    return -1;
  }

  @Override
  public void release(int marker) {}

  @Override
  public String getText(Interval interval) {
    return new String(bytes, interval.a, interval.length(), StandardCharsets.UTF_8);
  }

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }
}
