package dev.ptxport.translator.shape;

import java.util.regex.Pattern;

/** An entry point has its kernel's name, unless drivers would take it for a function of theirs. */
final class EntryNames {
  /** The OpenCL C functions that drivers turn instructions into, mangled with scalar parameters. */
  private static final Pattern TAKEN =
      Pattern.compile(
          "printf|_Z\\d+(get_(global|local|group|num|sub)_|sub_group_|convert_|barrier|mem_fence|ceil|clz"
              + "|cos|exp2|fabs|floor|fma|fmin|isnan|log2|max|min|mul_hi|popcount|rint|rotate"
              + "|rsqrt|sin|sqrt|tanh|trunc|upsample)[a-z_]+");

  /** No name in PTX has a dot, so the new one is free. */
  static String of(String kernel) {
    return TAKEN.matcher(kernel).matches() ? "kernel." + kernel : kernel;
  }

  private EntryNames() {}
}
