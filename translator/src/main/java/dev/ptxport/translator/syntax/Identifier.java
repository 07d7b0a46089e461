package dev.ptxport.translator.syntax;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A word of one module. A large function has as many numbered registers as instructions, so a word
 * that ends in a number is just its stem and that number. Other words are one object if equal.
 */
public final class Identifier {
  /** Without the number, if it ends in one. */
  private final String text;

  private final int hash;
  private final @Nullable Identifier stem;
  private final int number;
  private final int length;

  /** What a later stage made of this word, for it to find again. Threads may race to set it. */
  public @Nullable Object memo;

  Identifier(String text, int hash, @Nullable Identifier stem) {
    this(text, hash, stem, -1, text.length());
  }

  private Identifier(String text, int hash, @Nullable Identifier stem, int number, int length) {
    this.text = text;
    this.hash = hash;
    this.stem = stem;
    this.number = number;
    this.length = length;
  }

  /** This word followed by {@code suffix}, which zeros pad to {@code digits} digits. */
  Identifier numbered(int suffix, int digits) {
    return new Identifier(text, hash + suffix, this, suffix, length + digits);
  }

  public String text() {
    if (number < 0) {
      return text;
    }
    String digits = Integer.toString(number);
    return text + "0".repeat(length - text.length() - digits.length()) + digits;
  }

  public int length() {
    return length;
  }

  public boolean startsWith(char first) {
    return text.charAt(0) == first;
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
    return text.substring(requireNonNull(stem).length + 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (number >= 0
            && other instanceof Identifier that
            && hash == that.hash
            && text.equals(that.text)
            && length == that.length);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return text();
  }
}
