package dev.ptxport.translator.instructions;

import dev.ptxport.translator.lower.Routine;
import java.util.Map;

/** The functions that CUDA's driver provides to every module. */
final class SystemCalls {
  static final Map<String, Routine> ALL = Map.of();

  private SystemCalls() {}
}
