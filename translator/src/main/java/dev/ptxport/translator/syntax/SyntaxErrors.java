package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Words a syntax error in the user's terms, with the cure for the mistakes that people make. */
final class SyntaxErrors {
  private static final List<String> DIRECTIVES =
      List.of(
          ".version",
          ".target",
          ".address_size",
          ".entry",
          ".func",
          ".visible",
          ".extern",
          ".weak",
          ".global",
          ".const",
          ".shared",
          ".local",
          ".param",
          ".reg",
          ".align",
          ".file",
          ".loc",
          ".pragma",
          ".section",
          ".alias");

  static Problem mismatch(SourceToken previous, SourceToken found, IntervalSet expected) {
    boolean onLaterLine =
        IntStream.range(previous.end(), found.start())
            .anyMatch(at -> found.source()[at] == '\n' || found.source()[at] == '\r');
    if (expected.contains(PtxLexer.SEMICOLON) && onLaterLine && malformed(found) == null) {
      return new Problem(Code.SYNTAX, previous, "expected `;` after `{}`", previous.getText())
          .help("end the statement with a semicolon");
    }
    Problem problem = unexpected(found, describe(expected));
    boolean continuesList =
        expected.contains(PtxLexer.SEMICOLON)
            && (found.type() == PtxLexer.WORD || found.type() == PtxLexer.INTEGER);
    return continuesList && problem.helpText() == null
        ? problem.help("is a comma missing?")
        : problem;
  }

  static Problem unexpected(SourceToken found, String expected) {
    Problem malformed = malformed(found);
    if (malformed != null) {
      return malformed;
    }
    if (found.type() == Token.EOF) {
      return new Problem(Code.SYNTAX, found, "expected {}, but the file ends", expected);
    }
    var problem =
        new Problem(Code.SYNTAX, found, "expected {}, found `{}`", expected, found.getText());
    return found.type() == PtxLexer.DIRECTIVE || found.type() == PtxLexer.WORD
        ? problem.suggesting(found.getText(), DIRECTIVES)
        : problem;
  }

  private static @Nullable Problem malformed(SourceToken token) {
    return switch (token.type()) {
      case PtxLexer.OPEN_COMMENT ->
          new Problem(
                  Code.SYNTAX,
                  Span.of(token.start(), token.start() + 2),
                  "this comment is never closed")
              .help("end it with `*/`");
      case PtxLexer.PREPROCESSOR ->
          new Problem(
                  Code.PREPROCESSOR,
                  token,
                  "`{}` is meant for the C preprocessor",
                  token.getText().strip())
              .help("run the file through `cpp -P` first");
      case PtxLexer.BAD_NUMBER -> badNumber(token);
      case PtxLexer.UNEXPECTED -> badCharacter(token);
      default -> null;
    };
  }

  private static Problem badNumber(SourceToken token) {
    String text = token.getText().toLowerCase(Locale.ROOT);
    var problem = new Problem(Code.BAD_LITERAL, token, "`{}` is not a number", token.getText());
    if (text.startsWith("0f") || text.startsWith("0d")) {
      return problem.help("`0f` takes exactly 8 hexadecimal digits, and `0d` exactly 16");
    }
    return text.chars().allMatch(Character::isDigit)
        ? problem.help("a leading 0 makes it octal")
        : problem.help("the only suffix is `U`, on an integer");
  }

  private static Problem badCharacter(SourceToken token) {
    byte[] source = token.source();
    int character =
        new String(
                source,
                token.start(),
                Math.min(4, source.length - token.start()),
                StandardCharsets.UTF_8)
            .codePointAt(0);
    if (character == '"') {
      return new Problem(Code.SYNTAX, token, "this string is never closed");
    }
    String shown =
        character > ' ' && character < 0x7f
            ? "`" + (char) character + "`"
            : "U+%04X".formatted(character);
    var problem = new Problem(Code.SYNTAX, token, "unexpected character {}", shown);
    return character > 0x7f
        ? problem.help("outside comments and strings, PTX is plain ASCII")
        : problem;
  }

  private static String describe(IntervalSet expected) {
    if (expected.contains(PtxLexer.HEX_FLOAT)) {
      return "an operand";
    }
    List<String> names = expected.toList().stream().map(SyntaxErrors::describe).distinct().toList();
    return Problem.oneOf(names);
  }

  private static String describe(int type) {
    return switch (type) {
      case PtxLexer.WORD -> "a name";
      case PtxLexer.INTEGER -> "an integer";
      case PtxLexer.FLOAT -> "a version such as 8.0";
      case PtxLexer.STRING -> "a string";
      case PtxLexer.SPACE -> "a state space";
      default -> {
        String literal = type == Token.EOF ? null : PtxLexer.VOCABULARY.getLiteralName(type);
        yield literal == null ? "a directive" : literal.replace('\'', '`');
      }
    };
  }

  private SyntaxErrors() {}
}
