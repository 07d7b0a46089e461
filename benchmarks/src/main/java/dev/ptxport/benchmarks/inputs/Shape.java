package dev.ptxport.benchmarks.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/**
 * A way in which a module can be large. Each has a template of its name among the resources, in
 * which the lines between {@code //repeat} and {@code //end} are written n times. There {@code
 * ${i}} counts up from 0, {@code ${i+1}} is one more, and {@code ${down}} counts down to 0. {@code
 * ${n}} and {@code ${n+1}} may stand anywhere outside.
 */
public enum Shape {
  SMALL_KERNELS,
  HUGE_FUNCTION,
  BRANCH_CHAIN,
  NESTED_BRANCHES,
  NESTED_LOOPS,
  EARLY_EXITS,
  DEBUG_BUILD,
  HUGE_INITIALISER,
  CALL_CHAIN,
  MMA;

  private static final int SAMPLE_REPEATS = 1000;

  /** The shape whose {@link #toString} is {@code name}. */
  public static Shape named(String name) {
    return Arrays.stream(values())
        .filter(shape -> shape.toString().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "unknown shape `%s`; the shapes are %s"
                    .formatted(name, Arrays.toString(values()))));
  }

  /** A valid module of about {@code bytes} bytes. */
  public byte[] generate(int bytes) {
    String template = template();
    long repeats = SAMPLE_REPEATS;
    // The second estimate allows for the numbers having more digits than the sample's.
    for (int estimate = 0; estimate < 2; estimate++) {
      repeats = Math.max(1, repeats * bytes / expand(template, repeats).length());
    }
    return expand(template, repeats).toString().getBytes(UTF_8);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static StringBuilder expand(String template, long n) {
    var text = new StringBuilder();
    String[] parts = template.split("//(repeat|end)\n", -1);
    for (int part = 0; part < parts.length; part++) {
      if (part % 2 == 0) {
        text.append(parts[part].replace("${n}", "" + n).replace("${n+1}", "" + (n + 1)));
        continue;
      }
      for (long i = 0; i < n; i++) {
        text.append(
            parts[part]
                .replace("${i}", "" + i)
                .replace("${i+1}", "" + (i + 1))
                .replace("${down}", "" + (n - 1 - i)));
      }
    }
    return text;
  }

  private String template() {
    try (InputStream in = Shape.class.getResourceAsStream(this + ".template")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
