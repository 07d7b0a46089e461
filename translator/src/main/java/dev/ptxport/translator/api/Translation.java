package dev.ptxport.translator.api;

import java.util.List;

/** The outcome of translating one module. */
public sealed interface Translation {
  /** In source order. A failure has at least one error; a success has only warnings. */
  List<Diagnostic> diagnostics();

  /** The caller owns {@code spirv}, a little-endian SPIR-V binary. */
  @SuppressWarnings("ArrayRecordComponent")
  record Success(byte[] spirv, Reflection reflection, List<Diagnostic> diagnostics)
      implements Translation {}

  record Failure(List<Diagnostic> diagnostics) implements Translation {}
}
