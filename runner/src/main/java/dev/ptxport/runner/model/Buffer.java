package dev.ptxport.runner.model;

/**
 * Memory of {@code size} bytes. {@code contents} holds them all, or is empty for a zeroed buffer,
 * which thus takes no room outside the device.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Buffer(ElementType type, long size, byte[] contents) {
  public Buffer {
    if (size % type.size() != 0) {
      throw new InvalidRequestException(
          "%d bytes are no whole number of %s elements".formatted(size, type));
    }
  }

  public static Buffer of(ElementType type, byte[] contents) {
    return new Buffer(type, contents.length, contents);
  }

  public static Buffer zeroed(ElementType type, long count) {
    return new Buffer(type, count * type.size(), new byte[0]);
  }
}
