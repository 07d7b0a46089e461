package dev.ptxport.translator.check;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What one operand of a mnemonic may be. A form lists its rules with commas between them:
 *
 * <table>
 *   <caption>Notation</caption>
 *   <tr><td>{@code T U V W}<td>a register or constant of the mnemonic's first to fourth type
 *   <tr><td>{@code 2T}, {@code u32}<td>of twice that width; of a fixed type
 *   <tr><td>{@code =T}<td>a destination; {@code =T_} may also be {@code _}
 *   <tr><td>{@code =T|pred}<td>a predicate destination may follow; {@code =T_|pred_} with sinks
 *   <tr><td>{@code ~T}<td>the register may be wider than the type
 *   <tr><td>{@code %T}, {@code &T}<td>also a special register; also the address of a name
 *   <tr><td>{@code -T}, {@code T.sel}<td>the register may be negated; may have a selector
 *   <tr><td>{@code T*4}, {@code T*v}<td>a vector of four; as long as {@code .v2} and the like say
 *   <tr><td>{@code T*pack}<td>a scalar, or a vector of the same size in all
 *   <tr><td>{@code []}, {@code [shared]}<td>an address in the mnemonic's space; in a fixed one
 *   <tr><td>{@code #}, {@code #0..15}, {@code #4|8}<td>an integer constant, and its allowed values
 *   <tr><td>{@code label}, {@code any}<td>a label; left to the instruction's own code
 *   <tr><td>{@code T?}<td>optional, at the end of the list
 * </table>
 */
public final class OperandRule {
  public enum Kind {
    VALUE,
    ADDRESS,
    IMMEDIATE,
    LABEL,
    ANY
  }

  /** The lanes of an operand that is no vector. */
  public static final int SCALAR = 0;

  /** The lanes of {@code *pack}. */
  public static final int PACKED = -1;

  private static final Pattern VALUE =
      Pattern.compile(
          "([=~%&-]*)(2?[TUVW]|[a-z][a-z0-9]*)(\\.sel)?(?:\\*(\\d+|v|pack))?(_?)(\\|pred_?)?\\??");

  private final Kind kind;
  private final boolean optional;
  private PtxType type = PtxType.U32;
  private StateSpace space = StateSpace.GENERIC;
  private int lanes = SCALAR;
  private boolean destination;
  private boolean relaxed;
  private boolean special;
  private boolean symbolic;
  private boolean negatable;
  private boolean selectable;
  private boolean sinkable;
  private @Nullable OperandRule second;
  private List<Long> allowed = List.of();

  /**
   * The rules in {@code notation}, for a mnemonic with the given types, space and vector length.
   */
  public static List<OperandRule> parseAll(
      String notation, List<PtxType> types, StateSpace space, int lanes) {
    return notation.isEmpty()
        ? List.of()
        : Arrays.stream(notation.split(", "))
            .map(each -> new OperandRule(each, types, space, lanes))
            .toList();
  }

  /** The rule for a scalar or vector of a type that no mnemonic names. */
  public static OperandRule of(PtxType type, int lanes, boolean destination) {
    return new OperandRule(destination ? "=T*v_" : "T*v", List.of(type), StateSpace.GENERIC, lanes);
  }

  private OperandRule(
      String notation, List<PtxType> types, StateSpace mnemonicSpace, int vectorLanes) {
    optional = notation.endsWith("?");
    String rule = optional ? notation.substring(0, notation.length() - 1) : notation;
    if (rule.startsWith("[")) {
      kind = Kind.ADDRESS;
      space =
          rule.equals("[]")
              ? mnemonicSpace
              : requireNonNull(StateSpace.named(rule.substring(1, rule.length() - 1)));
    } else if (rule.startsWith("#")) {
      kind = Kind.IMMEDIATE;
      allowed = allowedValues(rule.substring(1));
    } else if (rule.equals("label") || rule.equals("any")) {
      kind = rule.equals("label") ? Kind.LABEL : Kind.ANY;
    } else {
      kind = Kind.VALUE;
      parseValue(rule, types, vectorLanes);
    }
  }

  private void parseValue(String rule, List<PtxType> types, int vectorLanes) {
    Matcher parts = VALUE.matcher(rule);
    if (!parts.matches()) {
      throw new IllegalArgumentException("not an operand rule: " + rule);
    }
    String flags = parts.group(1);
    destination = flags.contains("=");
    relaxed = flags.contains("~");
    special = flags.contains("%");
    symbolic = flags.contains("&");
    negatable = flags.contains("-");
    String name = parts.group(2);
    int position = "TUVW".indexOf(name.charAt(name.length() - 1));
    type =
        position < 0
            ? requireNonNull(PtxType.named(name), name)
            : name.startsWith("2") ? types.get(position).doubled() : types.get(position);
    selectable = parts.group(3) != null;
    lanes =
        switch (parts.group(4)) {
          case null -> SCALAR;
          case "v" -> vectorLanes;
          case "pack" -> PACKED;
          default -> Integer.parseInt(parts.group(4));
        };
    sinkable = !parts.group(5).isEmpty();
    second =
        parts.group(6) == null
            ? null
            : new OperandRule("=" + parts.group(6).substring(1), types, space, SCALAR);
  }

  private static List<Long> allowedValues(String notation) {
    int dots = notation.indexOf("..");
    if (dots > 0) {
      return LongStream.rangeClosed(
              Long.parseLong(notation.substring(0, dots)),
              Long.parseLong(notation.substring(dots + 2)))
          .boxed()
          .toList();
    }
    return notation.isEmpty()
        ? List.of()
        : Arrays.stream(notation.split("\\|")).map(Long::valueOf).toList();
  }

  /** In a user's words, such as ".u32 result". */
  String describe() {
    String what =
        switch (kind) {
          case VALUE ->
              type + (lanes > 1 ? " vector of " + lanes : "") + (destination ? " result" : "");
          case ADDRESS -> "[address]";
          case IMMEDIATE -> "constant";
          case LABEL -> "label";
          case ANY -> "name";
        };
    return optional ? "optional " + what : what;
  }

  public Kind kind() {
    return kind;
  }

  public boolean optional() {
    return optional;
  }

  public PtxType type() {
    return type;
  }

  public StateSpace space() {
    return space;
  }

  public int lanes() {
    return lanes;
  }

  public boolean destination() {
    return destination;
  }

  public boolean relaxed() {
    return relaxed;
  }

  boolean special() {
    return special;
  }

  boolean symbolic() {
    return symbolic;
  }

  boolean negatable() {
    return negatable;
  }

  public boolean selectable() {
    return selectable;
  }

  boolean sinkable() {
    return sinkable;
  }

  /** The rule for what follows a {@code |}, if anything may. */
  public @Nullable OperandRule second() {
    return second;
  }

  /** The values that an immediate may have; empty for any. */
  public List<Long> allowed() {
    return allowed;
  }
}
