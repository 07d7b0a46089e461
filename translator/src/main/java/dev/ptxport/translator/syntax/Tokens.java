package dev.ptxport.translator.syntax;

import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * The lexer's tokens, of which an LL(1) parser needs only the next and the last. Most are
 * punctuation, so a token becomes an object only when it is asked for.
 */
final class Tokens implements TokenStream {
  private final byte[] source;
  private final Scanner scanner;
  private int previousType = Token.INVALID_TYPE;
  private int previousStart;
  private int previousEnd;
  private int nextType;
  private int nextStart;
  private int nextEnd;
  private int index;

  Tokens(byte[] source, int start, int end) {
    this.source = source;
    scanner = new Scanner(source, start, end);
    previousStart = start;
    previousEnd = start;
    read();
  }

  SourceToken next() {
    return new SourceToken(nextType, nextStart, nextEnd, source);
  }

  SourceToken previous() {
    return new SourceToken(previousType, previousStart, previousEnd, source);
  }

  /** Puts an empty token before the next one. */
  void insert(int type) {
    scanner.unread();
    nextType = type;
    nextStart = previousEnd;
    nextEnd = previousEnd;
  }

  private void read() {
    nextType = scanner.scan();
    nextStart = scanner.start();
    nextEnd = scanner.end();
  }

  @Override
  public void consume() {
    previousType = nextType;
    previousStart = nextStart;
    previousEnd = nextEnd;
    read();
    index++;
  }

  @Override
  public Token LT(int ahead) {
    return switch (ahead) {
      case 1 -> next();
      case -1 -> previous();
      default -> throw notLl1();
    };
  }

  @Override
  public int LA(int ahead) {
    return ahead == 1 ? nextType : LT(ahead).getType();
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }

  @Override
  public int mark() {
    throw notLl1();
  }

  @Override
  public void release(int marker) {
    throw notLl1();
  }

  @Override
  public void seek(int to) {
    if (to != index) {
      throw notLl1();
    }
  }

  @Override
  public Token get(int at) {
    throw notLl1();
  }

  @Override
  public int size() {
    throw notLl1();
  }

  @Override
  public String getText(Interval interval) {
    throw notLl1();
  }

  @Override
  public String getText() {
    throw notLl1();
  }

  @Override
  public String getText(RuleContext context) {
    throw notLl1();
  }

  @Override
  public String getText(Token start, Token stop) {
    throw notLl1();
  }

  private static UnsupportedOperationException notLl1() {
    return new UnsupportedOperationException("the grammar must need only one token of lookahead");
  }
}
