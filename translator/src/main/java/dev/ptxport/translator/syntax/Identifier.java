package dev.ptxport.translator.syntax;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A word of one module. Equal words are one object, so they compare and hash at no cost. */
public final class Identifier {
  private final String text;
  private final int id;
  private final @Nullable Identifier stem;
  private final int number;

  /** What a later stage made of this word, for it to find again. Threads may race to set it. */
  public @Nullable Object memo;

  Identifier(String text, int id, @Nullable Identifier stem, int number) {
    this.text = text;
    this.id = id;
    this.stem = stem;
    this.number = number;
  }

  public String text() {
    return text;
  }

  /** {@code %v} for {@code %v.x}, and {@code %r} for {@code %r12}; null if neither applies. */
  public @Nullable Identifier stem() {
    return stem;
  }

  /** 12 for {@code %r12}; negative if the word does not end in a number after its stem. */
  public int number() {
    return number;
  }

  /** Whether a dot and a suffix follow the stem. */
  public boolean isDotted() {
    return stem != null && number < 0;
  }

  /** {@code x} for {@code %v.x}. */
  public String suffix() {
    return text.substring(requireNonNull(stem).text.length() + 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return text;
  }
}
