package dev.ptxport.containers;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * A range of untrusted, little-endian bytes. Reading outside it is a {@link ContainerException}.
 */
record Bytes(MemorySegment segment) {
  private static final ValueLayout.OfChar U16 =
      ValueLayout.JAVA_CHAR_UNALIGNED.withOrder(LITTLE_ENDIAN);
  private static final ValueLayout.OfInt U32 =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
  private static final ValueLayout.OfLong U64 =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);

  long size() {
    return segment.byteSize();
  }

  int u8(long offset) throws ContainerException {
    check(offset, 1);
    return Byte.toUnsignedInt(segment.get(ValueLayout.JAVA_BYTE, offset));
  }

  int u16(long offset) throws ContainerException {
    check(offset, 2);
    return segment.get(U16, offset);
  }

  long u32(long offset) throws ContainerException {
    check(offset, 4);
    return Integer.toUnsignedLong(segment.get(U32, offset));
  }

  /** Negative from 2^63 up, which is then no valid offset or size. */
  long u64(long offset) throws ContainerException {
    check(offset, 8);
    return segment.get(U64, offset);
  }

  Bytes slice(long offset, long length) throws ContainerException {
    check(offset, length);
    return new Bytes(segment.asSlice(offset, length));
  }

  Bytes from(long offset) throws ContainerException {
    return slice(offset, size() - offset);
  }

  /** Whether the Latin-1 bytes of {@code text} stand at {@code offset}. */
  boolean matches(long offset, String text) {
    if (offset < 0 || offset > size() - text.length()) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (segment.get(ValueLayout.JAVA_BYTE, offset + i) != (byte) text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  byte[] toArray() {
    return segment.toArray(ValueLayout.JAVA_BYTE);
  }

  private void check(long offset, long length) throws ContainerException {
    if (offset < 0 || length < 0 || offset > size() - length) {
      throw ContainerException.damaged("a header points past the end of its data");
    }
  }
}
