package dev.ptxport.translator.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a variable lives, or an instruction looks. */
public enum StateSpace {
  REG,
  PARAM,
  LOCAL,
  SHARED,
  GLOBAL,
  CONST,
  TEX,
  /** Only for instructions: the address itself tells the space. */
  GENERIC;

  /** The space that a modifier such as {@code shared::cta}, given without its dot, names. */
  public static @Nullable StateSpace named(String modifier) {
    return switch (modifier) {
      case "reg" -> REG;
      case "param", "param::entry", "param::func" -> PARAM;
      case "local" -> LOCAL;
      case "shared", "shared::cta", "shared::cluster" -> SHARED;
      case "global" -> GLOBAL;
      case "const" -> CONST;
      case "tex" -> TEX;
      default -> null;
    };
  }

  @Override
  public String toString() {
    return this == GENERIC ? "generic" : "." + name().toLowerCase(Locale.ROOT);
  }
}
