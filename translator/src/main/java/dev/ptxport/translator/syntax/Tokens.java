package dev.ptxport.translator.syntax;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.misc.Interval;

/** The lexer's tokens, of which an LL(1) parser needs only the next and the last. */
final class Tokens implements TokenStream {
  private final byte[] source;
  private final ByteStream characters;
  private final PtxLexer lexer;
  private SourceToken previous;
  private SourceToken next;
  private int index;

  Tokens(byte[] source, int start, int end) {
    this.source = source;
    characters = new ByteStream(source, start, end);
    lexer = new PtxLexer(characters);
    LexerATNSimulator standard = lexer.getInterpreter();
    // Lines are counted only if there is something to report.
    lexer.setInterpreter(
        new LexerATNSimulator(
            lexer, standard.atn, standard.decisionToDFA, standard.getSharedContextCache()) {
          @Override
          public void consume(CharStream input) {
            input.consume();
          }
        });
    previous = new SourceToken(Token.INVALID_TYPE, start, start, source);
    next = read();
  }

  SourceToken next() {
    return next;
  }

  SourceToken previous() {
    return previous;
  }

  /** Puts an empty token before the next one. */
  void insert(int type) {
    characters.seek(next.start());
    next = new SourceToken(type, previous.end(), previous.end(), source);
  }

  private SourceToken read() {
    while (characters.index() < characters.size()) {
      int start = characters.index();
      int type = lexer.getInterpreter().match(characters, PtxLexer.DEFAULT_MODE);
      if (type != PtxLexer.BLANK && type != PtxLexer.COMMENT && type != PtxLexer.DEBUG_LINE) {
        return new SourceToken(type, start, characters.index(), source);
      }
    }
    return new SourceToken(Token.EOF, characters.size(), characters.size(), source);
  }

  @Override
  public void consume() {
    previous = next;
    next = read();
    index++;
  }

  @Override
  public Token LT(int ahead) {
    return switch (ahead) {
      case 1 -> next;
      case -1 -> previous;
      default -> throw notLl1();
    };
  }

  @Override
  public int LA(int ahead) {
    return LT(ahead).getType();
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public TokenSource getTokenSource() {
    return lexer;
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
