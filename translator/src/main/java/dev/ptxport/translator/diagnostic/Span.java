package dev.ptxport.translator.diagnostic;

/** A stretch of the source, in byte offsets. The end is exclusive. */
public interface Span {
  int start();

  int end();

  static Span of(int start, int end) {
    record Range(int start, int end) implements Span {}
    return new Range(start, end);
  }
}
