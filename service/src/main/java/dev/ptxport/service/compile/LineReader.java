package dev.ptxport.service.compile;

import dev.ptxport.service.web.Problem;
import dev.ptxport.service.web.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FastByteArrayOutputStream;

/** Splits a stream into lines, each charged to {@link Uploads} as an upload of its own. */
final class LineReader {
  private static final int BUFFER_BYTES = 64 << 10;

  /**
   * One line. Whoever takes it closes {@code upload}.
   *
   * @param refusal why the line was skipped, if it was
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Line(long number, byte[] text, Uploads.Upload upload, @Nullable Problem refusal) {
    boolean isBlank() {
      return refusal == null
          && IntStream.range(0, text.length).allMatch(i -> Character.isWhitespace(text[i]));
    }
  }

  private final InputStream in;
  private final Uploads uploads;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int limit;
  private long number;

  LineReader(InputStream in, Uploads uploads) {
    this.in = in;
    this.uploads = uploads;
  }

  /** Returns null at the end of the stream. */
  @Nullable Line next() throws IOException {
    if (!fill()) {
      return null;
    }
    Uploads.Upload upload = uploads.openPatiently();
    try {
      return read(upload);
    } catch (IOException | RuntimeException e) {
      upload.close();
      throw e;
    }
  }

  private Line read(Uploads.Upload upload) throws IOException {
    var text = new FastByteArrayOutputStream();
    Problem refusal = null;
    boolean ended = false;
    while (!ended && fill()) {
      upload.checkTime();
      int end = position;
      while (end < limit && buffer[end] != '\n') {
        end++;
      }
      if (refusal == null) {
        try {
          upload.add(end - position);
          text.write(buffer, position, end - position);
        } catch (Problem e) {
          refusal = e;
          text.reset();
          upload.close();
        }
      }
      ended = end < limit;
      position = ended ? end + 1 : end;
    }
    return new Line(++number, text.toByteArrayUnsafe(), upload, refusal);
  }

  private boolean fill() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, in.read(buffer));
    }
    return position < limit;
  }
}
