package dev.ptxport.translator.drivers;

import dev.ptxport.translator.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A value as {@code rest + index * scale}, modulo its width, where the index goes up by one from
 * each thread to the next in x.
 */
record Split(Value rest, Value index, long scale, @Nullable Wrap wrap) {
  /** In the threads for which a 32-bit sum has {@code carried}, the index moves by a distance. */
  record Wrap(Value carried, Value distance) {}

  Split with(Value otherRest, long otherScale) {
    return new Split(otherRest, index, otherScale, wrap);
  }

  boolean differsOnlyInRest(@Nullable Split other) {
    return other != null && other.equals(with(other.rest(), scale));
  }
}
