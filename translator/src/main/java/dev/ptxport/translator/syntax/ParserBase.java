package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.support.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * The state behind the grammar's actions, and its recovery from errors.
 *
 * <p>A syntax error is a thrown {@link Problem}. The enclosing statement or module-level item
 * catches it, and skips to its own end, so that one mistake gives one message.
 */
@SuppressWarnings("NullAway.Init") // ANTLR writes the subclass's constructor; `connect` follows it.
abstract class ParserBase extends Parser {
  /** How deep blocks, parentheses and initial values may nest, counted in rules of the grammar. */
  static final int MAX_NESTING = 1500;

  /** Ends the parse after a problem that leaves nothing worth reading. */
  static final class Abandoned extends RuntimeException {
    Abandoned() {
      super(null, null, false, false);
    }
  }

  Nodes nodes;
  private Tokens tokens;
  private Problems problems;
  private Consumer<Item> receiver;
  private Deque<Statement> body = new ArrayDeque<>();
  private Operand[] operands = new Operand[16];
  private int operandCount;
  private int nesting;

  /** The braces that have been read and not closed, those of {@link #openBlocks} among them. */
  private int openBraces;

  private final Deque<Statement.Open> openBlocks = new ArrayDeque<>();

  ParserBase(TokenStream input) {
    super(input);
  }

  void connect(byte[] source, Problems problems, Consumer<Item> receiver) {
    this.nodes = new Nodes(source);
    this.tokens = (Tokens) _input;
    this.problems = problems;
    this.receiver = receiver;
    setBuildParseTree(false);
    setErrorHandler(new Throwing());
  }

  @Override
  public void enterRule(ParserRuleContext context, int state, int rule) {
    _ctx = context;

    if (++nesting > MAX_NESTING) {
      problems.add(
          new Problem(
              Code.UNSUPPORTED_SIZE,
              tokens.next(),
              "this nests deeper than the limit of about {} levels",
              MAX_NESTING / 3));
      throw new Abandoned();
    }
  }

  @Override
  public void exitRule() {
    nesting--;
    setState(_ctx.invokingState);
    _ctx = _ctx.getParent();
  }

  @Override
  public void enterOuterAlt(ParserRuleContext context, int alternative) {}

  @Override
  public Token match(int type) {
    if (tokens.LA(1) != type) {
      throw mismatch();
    }
    return consume();
  }

  @Override
  public Token consume() {
    SourceToken token = tokens.next();
    if (token.type() == PtxLexer.OPEN_BRACE) {
      openBraces++;
    } else if (token.type() == PtxLexer.CLOSE_BRACE) {
      openBraces--;
    }
    tokens.consume();
    return token;
  }

  int nextStart() {
    return tokens.next().start();
  }

  int lastEnd() {
    return tokens.previous().end();
  }

  Span spanFrom(Token first) {
    return Span.of(first.getStartIndex(), lastEnd());
  }

  void deliver(Item item) {
    Cancellation.check();
    receiver.accept(item);
    if (problems.isFull()) {
      throw new Abandoned();
    }
  }

  /** Old compilers end a function's declaration with nothing but the start of the next item. */
  void supplySemicolon() {
    int next = tokens.next().type();
    if (next == PtxLexer.LINKAGE
        || next == PtxLexer.FUNC
        || next == PtxLexer.ENTRY
        || next == PtxLexer.FILE
        || next == PtxLexer.SPACE
        || next == PtxLexer.SECTION
        || next == Token.EOF) {
      tokens.insert(PtxLexer.SEMICOLON);
    }
  }

  void beginBody() {
    body = new ArrayDeque<>();
  }

  Deque<Statement> endBody() {
    return body;
  }

  void add(Statement statement) {
    Cancellation.check();
    body.add(statement);
  }

  void openScope() {
    openBlocks.add(new Statement.Open(new ArrayList<>()));
    add(openBlocks.getLast());
  }

  void addLabel(Operand.Name name) {
    openBlocks.getLast().labels().add(name);
    add(Statement.Mark.LABEL);
  }

  void closeScope() {
    openBlocks.removeLast();
    add(Statement.Mark.CLOSE);
  }

  void requireClose(Token open) {
    if (tokens.next().type() != PtxLexer.CLOSE_BRACE) {
      problems.add(
          new Problem(Code.SYNTAX, tokens.previous(), "a `{` is never closed")
              .see((Span) open, "add a `}` for the `{`"));
      throw new Abandoned();
    }
  }

  // Operands wait on one stack, so that each list is allocated once, at its final size.

  int operandMark() {
    return operandCount;
  }

  void push(Operand operand) {
    if (operandCount == operands.length) {
      operands = Arrays.copyOf(operands, operandCount * 2);
    }
    operands[operandCount++] = operand;
  }

  /** Pushes the token that has just been matched, as does {@link #pushInteger}. */
  void pushWord() {
    push(nodes.word(tokens.previous().start(), lastEnd()));
  }

  void pushInteger() {
    push(nodes.integer(tokens.previous().start(), lastEnd()));
  }

  Operand pop() {
    return operands[--operandCount];
  }

  List<Operand> popOperands(int mark) {
    List<Operand> popped = Arrays.asList(Arrays.copyOfRange(operands, mark, operandCount));
    operandCount = mark;
    return popped;
  }

  Problem mismatch() {
    return SyntaxErrors.mismatch(tokens.previous(), tokens.next(), getExpectedTokens());
  }

  void skipStatement(Problem problem, int start) {
    add(skip(problem, start, false));
  }

  void skipItem(Problem problem, int start) {
    deliver(skip(problem, start, true));
  }

  /** Between items or statements, skips whatever can start none and does not end the list. */
  private void skipStrays(boolean moduleLevel) {
    IntervalSet expected = getATN().nextTokens(getATN().states.get(getState()));
    while (!expected.contains(tokens.LA(1))
        && tokens.LA(1) != Token.EOF
        && tokens.LA(1) != PtxLexer.ENTRY) {
      SourceToken stray = tokens.next();
      consume();
      if (moduleLevel) {
        skipItem(
            SyntaxErrors.unexpected(stray, "a directive such as `.entry`, `.func` or `.global`"),
            stray.start());
      } else {
        skipStatement(
            SyntaxErrors.unexpected(stray, "an instruction, a label or a declaration"),
            stray.start());
      }
    }
  }

  /**
   * Skips past the next {@code ;} or, at module level, the next body, whichever ends the construct.
   */
  private Unreadable skip(Problem problem, int start, boolean moduleLevel) {
    problems.add(problem);
    if (problems.isFull()
        || tokens.next().type() == PtxLexer.OPEN_COMMENT
        || tokens.previous().type() == PtxLexer.OPEN_COMMENT) {
      throw new Abandoned();
    }
    operandCount = 0;

    boolean ended =
        tokens.previous().start() >= start
            && (tokens.previous().type() == PtxLexer.SEMICOLON
                || tokens.previous().type() == PtxLexer.PREPROCESSOR);
    while (!ended && !atBoundary(moduleLevel)) {
      Cancellation.check();
      int type = consume().getType();
      ended =
          moduleLevel
              ? openBraces <= 0
                  && (type == PtxLexer.SEMICOLON || type == PtxLexer.CLOSE_BRACE)
                  && tokens.next().type() != PtxLexer.SEMICOLON
              : type == PtxLexer.SEMICOLON;
    }
    openBraces = openBlocks.size();
    return new Unreadable(wordsIn(Span.of(start, lastEnd())), problem);
  }

  private boolean atBoundary(boolean moduleLevel) {
    int type = tokens.next().type();
    if (type == Token.EOF) {
      return true;
    }
    return moduleLevel
        ? openBraces <= 0
            && (type == PtxLexer.ENTRY
                || type == PtxLexer.FUNC
                || type == PtxLexer.LINKAGE
                || type == PtxLexer.TARGET
                || type == PtxLexer.ADDRESS_SIZE)
        : openBraces <= openBlocks.size() && type == PtxLexer.CLOSE_BRACE;
  }

  private Set<Identifier> wordsIn(Span span) {
    Set<Identifier> words = new HashSet<>();
    for (var again = new Tokens(tokens.next().source(), span.start(), span.end());
        again.LA(1) != Token.EOF;
        again.consume()) {
      if (again.LA(1) == PtxLexer.WORD) {
        words.add(nodes.identifier(again.next()));
      }
    }
    return words;
  }

  /** Turns every mismatch into a {@link Problem}, and spends no time on ANTLR's own recovery. */
  private final class Throwing extends DefaultErrorStrategy {
    @Override
    public void sync(Parser parser) {
      if (_ctx instanceof PtxParser.BlockContext || _ctx instanceof PtxParser.ModuleContext) {
        skipStrays(_ctx instanceof PtxParser.ModuleContext);
      }
    }

    @Override
    public void reportMatch(Parser parser) {}

    @Override
    public void reportError(Parser parser, RecognitionException e) {}

    @Override
    public void recover(Parser parser, RecognitionException e) {
      throw mismatch();
    }

    @Override
    public Token recoverInline(Parser parser) {
      throw mismatch();
    }
  }
}
