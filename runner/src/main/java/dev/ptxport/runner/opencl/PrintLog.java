package dev.ptxport.runner.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.translator.api.ControlBlock;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers the text of a job's print records, up to a limit. */
final class PrintLog {
  private static final int HEADER_BYTES = 8;
  private static final int LONGEST_ASSERTION = 4096;

  private final int limit;
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();
  private @Nullable String firstAssertion;
  private boolean truncated;

  PrintLog(int limit) {
    this.limit = limit;
  }

  /** Formats one launch's records; {@code overflowed} if the device dropped later ones. */
  void append(byte[] records, boolean overflowed) {
    ByteBuffer all = ByteBuffer.wrap(records).order(ByteOrder.LITTLE_ENDIAN);
    int at = 0;
    while (at <= records.length - HEADER_BYTES) {
      int size = all.getInt(at);
      if (size < HEADER_BYTES || size > records.length - at) {
        break;
      }
      ByteBuffer body = all.slice(at + HEADER_BYTES, size - HEADER_BYTES);
      if (all.getInt(at + Integer.BYTES) != ControlBlock.ASSERTION_RECORD) {
        print(body);
      } else if (firstAssertion == null) {
        firstAssertion = new String(Printf.format(body, LONGEST_ASSERTION), UTF_8).strip();
      }
      at += size;
    }
    truncated |= overflowed;
  }

  String text() {
    return text.toString(UTF_8);
  }

  boolean isTruncated() {
    return truncated;
  }

  Optional<String> firstAssertion() {
    return Optional.ofNullable(firstAssertion);
  }

  private void print(ByteBuffer body) {
    int room = limit - text.size();
    byte[] printed = Printf.format(body, room + 1);
    truncated |= printed.length > room;
    text.write(printed, 0, Math.min(printed.length, room));
  }
}
