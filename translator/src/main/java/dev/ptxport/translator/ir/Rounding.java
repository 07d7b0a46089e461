package dev.ptxport.translator.ir;

/** The IEEE 754 rounding directions. */
public enum Rounding {
  NEAREST_EVEN,
  TOWARD_ZERO,
  UP,
  DOWN
}
