package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import java.nio.charset.StandardCharsets;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Makes syntax records from tokens, for the grammar's actions. */
final class Nodes {
  private static final int MOST_NUMBERED_LABELS = 1 << 12;
  private static final int LONGEST_SPACED_MODIFIERS = 1 << 10;

  private final byte[] source;
  private final Identifiers identifiers = new Identifiers();
  private final Identifier sink = identifiers.intern("_");
  private final Identifier warpSize = identifiers.intern("WARP_SZ");

  Nodes(byte[] source) {
    this.source = source;
  }

  Span span(Token token) {
    return (Span) token;
  }

  Operand.Name name(Token word) {
    return new Operand.Name(identifier(word), word.getStartIndex());
  }

  Identifier identifier(Token word) {
    return identifiers.name(source, word.getStartIndex(), word.getStopIndex() + 1);
  }

  /** A word in an operand's place. */
  Operand word(int start, int end) {
    Identifier word = identifiers.name(source, start, end);
    if (word.equals(sink)) {
      return new Operand.Sink(start, end);
    }
    return word.equals(warpSize)
        ? new Operand.Whole(32, false, start, end)
        : new Operand.Name(word, start);
  }

  static Operand memory(List<Operand> parts, int start, int end) {
    return new Operand.Memory(parts.getFirst(), parts.size() > 1, start, end);
  }

  /** The labels that {@code stem<count>} stands for. */
  List<Operand.Name> numbered(Token stem, Token count) {
    if (count(count) > MOST_NUMBERED_LABELS) {
      throw new Problem(
          Code.UNSUPPORTED_SIZE,
          span(count),
          "a range of labels is past the limit of {}",
          MOST_NUMBERED_LABELS);
    }
    return IntStream.range(0, (int) count(count))
        .mapToObj(i -> new Operand.Name(identifiers.name(stem.getText() + i), stem.getStartIndex()))
        .toList();
  }

  Operand guard(@Nullable Token not, Token predicate) {
    Operand.Name name = name(predicate);
    return not == null ? name : new Operand.Negated(name, true, not.getStartIndex(), name.end());
  }

  /** Collects modifiers that a space parts from their opcode. */
  String addModifier(String earlier, Token modifier) {
    if (earlier.length() > LONGEST_SPACED_MODIFIERS) {
      throw new Problem(
          Code.BAD_MODIFIER, span(modifier), "no instruction has this many modifiers");
    }
    return earlier + modifier.getText();
  }

  Statement instruction(
      @Nullable Operand guard,
      Token opcode,
      String spacedModifiers,
      List<Operand> operands,
      int end) {
    Identifier mnemonic =
        spacedModifiers.isEmpty()
            ? identifiers.intern(source, opcode.getStartIndex(), opcode.getStopIndex() + 1)
            : identifiers.intern(opcode.getText() + spacedModifiers);
    return new Statement.Instruction(guard, mnemonic, operands, opcode.getStartIndex(), end);
  }

  Item function(
      @Nullable Token linkage, Token kind, Heading heading, @Nullable Deque<Statement> body) {
    return new Item.Callable(kind.getType() == PtxLexer.ENTRY, linkage(linkage), heading, body);
  }

  static Linkage linkage(@Nullable Token token) {
    return token == null
        ? Linkage.INTERNAL
        : Linkage.valueOf(token.getText().substring(1).toUpperCase(Locale.ROOT));
  }

  Item version(Token directive, Token number) {
    String text = number.getText();
    if (text.length() > 5
        || !text.chars().allMatch(c -> c <= '9')
        || text.startsWith(".")
        || text.endsWith(".")) {
      throw new Problem(Code.BAD_HEADER, span(number), "`{}` is not a PTX version", text)
          .help("write it as in `.version 8.0`");
    }
    int dot = text.indexOf('.');
    return new Item.Version(
        Integer.parseInt(text, 0, dot, 10),
        Integer.parseInt(text, dot + 1, text.length(), 10),
        Span.of(directive.getStartIndex(), span(number).end()));
  }

  /** An integer that counts something, at most {@code Long.MAX_VALUE}. */
  long count(Token token) {
    long value = integer(token.getStartIndex(), token.getStopIndex() + 1).value();
    return value < 0 ? Long.MAX_VALUE : value;
  }

  Operand.Whole integer(int start, int end) {
    boolean suffixed = source[end - 1] == 'U';
    int digitsEnd = suffixed ? end - 1 : end;
    int radix = 10;
    int at = start;
    if (source[start] == '0' && digitsEnd - start > 1) {
      int marker = Character.toLowerCase(source[start + 1]);
      radix = marker == 'x' ? 16 : marker == 'b' ? 2 : 8;
      at += radix == 8 ? 1 : 2;
    }
    long value = 0;
    for (; at < digitsEnd; at++) {
      long shifted = value * radix;
      long next = shifted + Character.digit(source[at], radix);
      if (Math.unsignedMultiplyHigh(value, radix) != 0 || Long.compareUnsigned(next, shifted) < 0) {
        throw new Problem(
            Code.BAD_LITERAL,
            Span.of(start, end),
            "`{}` does not fit in 64 bits",
            new String(source, start, end - start, StandardCharsets.US_ASCII));
      }
      value = next;
    }
    return new Operand.Whole(value, suffixed || value < 0, start, end);
  }

  Operand real(Token token) {
    String text = token.getText();
    boolean exact = token.getType() == PtxLexer.HEX_FLOAT;
    long bits =
        exact
            ? HexFormat.fromHexDigitsToLong(text, 2, text.length())
            : Double.doubleToRawLongBits(Double.parseDouble(text));
    return new Operand.Real(
        bits, exact && text.length() == 10, token.getStartIndex(), token.getStopIndex() + 1);
  }
}
