package dev.ptxport.translator.syntax;

/** Who else may see or define a name. */
public enum Linkage {
  INTERNAL,
  EXTERN,
  VISIBLE,
  WEAK,
  COMMON
}
