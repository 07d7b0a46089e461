package dev.ptxport.runner.model;

import java.util.Optional;
import java.util.StringJoiner;

/** What {@code buffer} must hold from byte {@code offset} on, after the last launch. */
public record Expectation(String buffer, int offset, Buffer expected, Tolerance tolerance) {
  private static final int MOST_SHOWN = 4;

  /** Says how {@code actual}, the whole buffer, differs. */
  public Optional<String> mismatch(byte[] actual) {
    ElementType type = expected.type();
    byte[] wanted = expected.contents();
    String where = offset == 0 ? buffer : buffer + "+" + offset;
    if (actual.length - offset < wanted.length) {
      return Optional.of(
          "%s: expected %d bytes, but the buffer has %d"
              .formatted(where, wanted.length, actual.length));
    }
    var shown = new StringJoiner("; ");
    int wrong = 0;
    for (int at = 0; at < wanted.length; at += type.size()) {
      long got = type.read(actual, offset + at);
      long want = type.read(wanted, at);
      if (!tolerance.accepts(type, got, want) && ++wrong <= MOST_SHOWN) {
        shown.add(
            "[%d] is %s, expected %s".formatted(at / type.size(), type.show(got), type.show(want)));
      }
    }
    return wrong == 0
        ? Optional.empty()
        : Optional.of(
            "%s: %d of %d differ; %s".formatted(where, wrong, wanted.length / type.size(), shown));
  }
}
