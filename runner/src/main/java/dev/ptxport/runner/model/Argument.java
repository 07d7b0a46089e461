package dev.ptxport.runner.model;

import java.util.List;

/** The bytes of one kernel parameter, in which {@code addresses} are filled in on the device. */
@SuppressWarnings("ArrayRecordComponent")
public record Argument(byte[] bytes, List<Address> addresses) {

  /** The 8 bytes at {@code at} receive the address of byte {@code offset} of a buffer. */
  public record Address(int at, String buffer, long offset) {}

  public static Argument scalar(ElementType type, long bits) {
    return new Argument(type.toBytes(bits), List.of());
  }

  public static Argument address(String buffer, long offset) {
    return new Argument(new byte[Long.BYTES], List.of(new Address(0, buffer, offset)));
  }
}
