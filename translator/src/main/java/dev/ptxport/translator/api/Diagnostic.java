package dev.ptxport.translator.api;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One problem in the source. Positions count from 1, columns in code points; the end is exclusive.
 *
 * @param code stable; starts with {@code unsupported} if the PTX is valid but cannot be translated
 * @param opcode for an unsupported instruction, its base mnemonic: one of the ISA's fixed set
 */
public record Diagnostic(
    Severity severity,
    String code,
    String message,
    int line,
    int column,
    int endLine,
    int endColumn,
    @Nullable String help,
    @Nullable String opcode) {

  public enum Severity {
    ERROR,
    WARNING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
