package dev.ptxport.devicetests.integer;

import java.util.Locale;

/** A comparison operator. The last four are for unsigned types alone. */
enum Relation {
  EQ,
  NE,
  LT,
  LE,
  GT,
  GE,
  LO,
  LS,
  HI,
  HS;

  /** {@code order} is the result of a {@code compareTo}. */
  boolean holds(int order) {
    return switch (this) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case LT, LO -> order < 0;
      case LE, LS -> order <= 0;
      case GT, HI -> order > 0;
      case GE, HS -> order >= 0;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
