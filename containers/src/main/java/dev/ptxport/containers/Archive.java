package dev.ptxport.containers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;

/** The members of a static library, in the common {@code ar} format. */
final class Archive {
  static final String MAGIC = "!<arch>\n";

  private static final int HEADER_BYTES = 60;
  private static final int SIZE_OFFSET = 48;
  private static final int SIZE_DIGITS = 10;

  private Archive() {}

  static List<Bytes> members(Bytes file) throws ContainerException {
    var members = new ArrayList<Bytes>();
    long at = MAGIC.length();
    while (at < file.size()) {
      long size = decimal(file.slice(at + SIZE_OFFSET, SIZE_DIGITS));
      members.add(file.slice(at + HEADER_BYTES, size));
      at += HEADER_BYTES + size + size % 2;
    }
    return members;
  }

  private static long decimal(Bytes digits) throws ContainerException {
    try {
      return Long.parseLong(new String(digits.toArray(), US_ASCII).strip());
    } catch (NumberFormatException e) {
      throw ContainerException.damaged("an archive member has no size");
    }
  }
}
