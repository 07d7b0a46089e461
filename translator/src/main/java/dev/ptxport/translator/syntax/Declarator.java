package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what follows one name in a declaration, and checks that the whole makes sense. */
final class Declarator {
  private static final int WIDEST_VECTOR_BITS = 128;

  private final Qualifiers qualifiers;
  private final PtxType type;
  private final Operand.Name name;
  private final List<Long> dimensions = new ArrayList<>();
  private int repeats = Declaration.SINGLE;
  private InitialValue.@Nullable Writer writer;

  Declarator(Qualifiers qualifiers, Operand.Name name) {
    this.qualifiers = qualifiers;
    this.name = name;
    if (qualifiers.type == null) {
      throw invalid(name, "`{}` has no type").help("write a type such as `.b32` before the name");
    }
    type = qualifiers.type;
    if (name.identifier().isDotted()) {
      throw invalid(name, "the name `{}` has a dot in it");
    }
    if (type == PtxType.PRED && (qualifiers.space != StateSpace.REG || qualifiers.lanes > 1)) {
      throw invalid(name, "the predicate `{}` must be a scalar `.reg`");
    }
    if (type.bits() * qualifiers.lanes > WIDEST_VECTOR_BITS) {
      throw invalid(name, "the vector `{}` is wider than 128 bits");
    }
  }

  void repeat(long count) {
    repeats = (int) Math.min(count, Integer.MAX_VALUE);
  }

  void dimension(Operand length) {
    if (!(length.bare() instanceof Operand.Whole whole) || whole.value() < 0) {
      throw new Problem(
          Code.BAD_DECLARATION, length, "an array's length must be a constant, and not negative");
    }
    addDimension(whole.value());
  }

  void openDimension() {
    addDimension(0);
  }

  private void addDimension(long length) {
    if (qualifiers.space == StateSpace.REG) {
      throw invalid(name, "the register `{}` cannot be an array")
          .help("`{}<n>` declares n numbered registers", name);
    }
    if (length == 0 && !dimensions.isEmpty()) {
      throw invalid(name, "only the first dimension of `{}` can be left open");
    }
    if (dimensions.size() == ParserBase.MAX_NESTING) {
      throw new Problem(
          Code.UNSUPPORTED_SIZE,
          name,
          "`{}` has more than {} dimensions",
          name,
          ParserBase.MAX_NESTING);
    }
    dimensions.add(length);
    double size =
        dimensions.stream()
                .mapToDouble(each -> (double) Math.max(each, 1))
                .reduce(1, (a, b) -> a * b)
            * type.bytes()
            * qualifiers.lanes;
    if (size > (double) Declaration.MAX_SIZE) {
      throw new Problem(
          Code.UNSUPPORTED_SIZE, name, "`{}` is larger than the limit of 1 TiB", name);
    }
  }

  InitialValue.Writer initialize() {
    if (qualifiers.space != StateSpace.GLOBAL && qualifiers.space != StateSpace.CONST) {
      throw new Problem(
              Code.BAD_INITIALIZER,
              name,
              "the `{}` variable `{}` cannot have an initial value",
              qualifiers.space,
              name)
          .help("only `.global` and `.const` variables can");
    }
    if (qualifiers.linkage == Linkage.EXTERN) {
      throw new Problem(
          Code.BAD_INITIALIZER,
          name,
          "the `.extern` variable `{}` cannot have an initial value",
          name);
    }
    List<Long> levels = new ArrayList<>(dimensions);
    if (qualifiers.lanes > 1) {
      levels.add((long) qualifiers.lanes);
    }
    writer = new InitialValue.Writer(name, type, levels);
    return writer;
  }

  Declaration finish() {
    if (writer != null && !dimensions.isEmpty() && dimensions.getFirst() == 0) {
      dimensions.set(0, writer.outermostCount());
    }
    long elements = 1;
    for (long length : dimensions) {
      elements *= length;
    }
    int alignment =
        qualifiers.alignment > 0 ? qualifiers.alignment : type.bytes() * qualifiers.lanes;
    return new Declaration(
        qualifiers.linkage,
        qualifiers.space,
        type,
        qualifiers.lanes,
        alignment,
        name,
        repeats,
        !dimensions.isEmpty(),
        elements,
        writer == null ? null : writer.finish());
  }

  private static Problem invalid(Operand.Name name, String message) {
    return new Problem(Code.BAD_DECLARATION, name, message, name);
  }
}
