package dev.ptxport.translator.syntax;

import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.LexerATNSimulator;
import org.antlr.v4.runtime.dfa.DFAState;

/**
 * Runs the grammar's lexer automaton straight over the source's bytes, which takes half the time of
 * ANTLR's own loop. ANTLR still builds each state and edge, when one is first needed.
 */
final class Scanner extends LexerATNSimulator {
  /** PTX is ASCII, and other bytes can stand only in comments and strings, so they read as this. */
  private static final int DEL = 0x7f;

  private final byte[] source;
  private final int limit;
  private final DFAState initial;
  private int start;
  private int end;

  Scanner(byte[] source, int start, int limit) {
    super(PtxLexer._ATN, PtxLexer._decisionToDFA, PtxLexer._sharedContextCache);
    this.source = source;
    this.limit = limit;
    this.end = start;
    if (getDFA(PtxLexer.DEFAULT_MODE).s0 == null) {
      match(CharStreams.fromString(" "), PtxLexer.DEFAULT_MODE);
    }
    initial = getDFA(PtxLexer.DEFAULT_MODE).s0;
  }

  /** Moves on to the next token that the parser must see, and returns its type. */
  int scan() {
    int type;
    do {
      start = end;
      type = start < limit ? longestMatch() : Token.EOF;
    } while (type == PtxLexer.BLANK || type == PtxLexer.COMMENT || type == PtxLexer.DEBUG_LINE);
    return type;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** Makes the next scan find the same token again. */
  void unread() {
    end = start;
  }

  /** The grammar has a token for any one character, so something always matches. */
  @SuppressWarnings("ReferenceEquality") // An automaton has each state once.
  private int longestMatch() {
    int type = Token.INVALID_TYPE;
    DFAState state = initial;
    for (int at = start; at < limit; ) {
      state = follow(state, characterAt(at++));
      if (state == ERROR) {
        break;
      }
      // Most characters leave the state as it is, and need not wait for each other's look-ups.
      DFAState[] edges = state.edges;
      while (edges != null && at < limit && edges[characterAt(at)] == state) {
        at++;
      }
      if (state.isAcceptState) {
        type = state.prediction;
        end = at;
      }
    }
    return type;
  }

  private DFAState follow(DFAState state, int character) {
    DFAState known = getExistingTargetState(state, character);
    // Only a lexer with actions or predicates looks at its stream here.
    return known != null ? known : computeTargetState(null, state, character);
  }

  private int characterAt(int at) {
    return Math.min(Byte.toUnsignedInt(source[at]), DEL);
  }
}
