package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Span;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** A token that is no more than its kind and its place in the source. */
@SuppressWarnings("ArrayRecordComponent")
record SourceToken(int type, int start, int end, byte[] source) implements Token, Span {
  private static final String[] CHARACTERS =
      IntStream.range(0, 128).mapToObj(Character::toString).toArray(String[]::new);

  @Override
  public String getText() {
    if (end - start == 1 && source[start] >= 0) {
      return CHARACTERS[source[start]];
    }
    return new String(source, start, end - start, StandardCharsets.UTF_8);
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public int getStartIndex() {
    return start;
  }

  @Override
  public int getStopIndex() {
    return end - 1;
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getLine() {
    return 0;
  }

  @Override
  public int getCharPositionInLine() {
    return -1;
  }

  @Override
  public int getTokenIndex() {
    return -1;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }
}
