package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Collects what stands before the names in a declaration. */
final class Qualifiers {
  private static final int MAX_ALIGNMENT = 1 << 20;
  private static final List<String> TYPE_NAMES =
      Arrays.stream(PtxType.values())
          .filter(type -> type.kind() != PtxType.Kind.FORMAT)
          .map(PtxType::toString)
          .toList();

  final Linkage linkage;
  StateSpace space = StateSpace.GENERIC;
  @Nullable PtxType type;
  int lanes = 1;
  int alignment;

  /** After {@code .ptr}, spaces and alignments describe what is pointed at. */
  private boolean pointer;

  Qualifiers(@Nullable Token linkage) {
    this.linkage = Nodes.linkage(linkage);
  }

  void add(Token token) {
    String word = token.getText().substring(1);
    PtxType namedType = PtxType.named(word);
    StateSpace namedSpace = StateSpace.named(word);
    if (namedSpace != null && space == StateSpace.GENERIC) {
      space = namedSpace;
    } else if (namedType != null && type == null) {
      if (namedType.kind() == PtxType.Kind.FORMAT) {
        throw misplaced(token, "`.{}` is not a type that variables can have")
            .help("use `.b{}`", namedType.bytes() * 8);
      }
      type = namedType;
    } else if (word.equals("v2") || word.equals("v4")) {
      if (type != null || lanes > 1) {
        throw misplaced(token, "`.{}` is out of place").help("write it once, before the type");
      }
      lanes = word.charAt(1) - '0';
    } else if (word.equals("ptr") && space == StateSpace.PARAM && type != null) {
      pointer = true;
    } else if (!(pointer && namedSpace != null)) {
      throw misplaced(token, "a declaration cannot have `.{}` here")
          .suggesting("." + word, TYPE_NAMES);
    }
  }

  void align(long bytes, Span span) {
    if (Long.bitCount(bytes) != 1) {
      throw new Problem(
          Code.BAD_DECLARATION, span, "the alignment {} is not a power of two", bytes);
    }
    if (bytes > MAX_ALIGNMENT) {
      throw new Problem(
          Code.UNSUPPORTED_SIZE,
          span,
          "the alignment {} is past the limit of {}",
          bytes,
          MAX_ALIGNMENT);
    }
    if (type != null && !pointer) {
      throw new Problem(Code.BAD_DECLARATION, span, "`.align` is out of place")
          .help("write it before the type");
    }
    alignment = pointer ? alignment : (int) bytes;
  }

  private static Problem misplaced(Token token, String message) {
    return new Problem(Code.BAD_DECLARATION, (Span) token, message, token.getText().substring(1));
  }
}
