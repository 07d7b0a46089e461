package dev.ptxport.translator;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The digest of the translator's code, which the build computes over all its sources. */
final class Fingerprint {
  static final String VALUE = read();

  private static String read() {
    try (InputStream digest =
        requireNonNull(
            Fingerprint.class.getResourceAsStream("fingerprint.txt"),
            "the build left no fingerprint")) {
      return new String(digest.readAllBytes(), StandardCharsets.US_ASCII).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Fingerprint() {}
}
