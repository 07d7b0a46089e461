package dev.ptxport.translator.diagnostic;

import dev.ptxport.translator.support.IntList;
import java.nio.charset.StandardCharsets;

/** Turns byte offsets into lines and columns, both counted from 1. */
public final class LineMap {
  private final byte[] source;
  private final IntList starts = new IntList();

  // A module may be one long line, so each column is counted on from the one before.
  private int lastOffset;
  private int lastColumn = 1;

  /** {@code textStart} is where the first line starts, after any byte-order mark. */
  public LineMap(byte[] source, int textStart) {
    this.source = source;
    this.lastOffset = textStart;
    starts.add(textStart);
    for (int i = textStart; i < source.length; i++) {
      if (source[i] == '\n'
          || (source[i] == '\r' && (i + 1 == source.length || source[i + 1] != '\n'))) {
        starts.add(i + 1);
      }
    }
  }

  public int line(int offset) {
    int low = 1;
    int high = starts.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (starts.get(middle) <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** In code points, reading the line as UTF-8. */
  public int column(int offset) {
    int lineStart = starts.get(line(offset) - 1);
    if (lastOffset <= lineStart || lastOffset > offset) {
      lastOffset = lineStart;
      lastColumn = 1;
    }
    String between =
        new String(source, lastOffset, Math.max(0, offset - lastOffset), StandardCharsets.UTF_8);
    lastColumn += between.codePointCount(0, between.length());
    lastOffset = offset;
    return lastColumn;
  }
}
