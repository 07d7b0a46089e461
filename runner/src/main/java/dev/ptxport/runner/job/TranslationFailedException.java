package dev.ptxport.runner.job;

import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.translator.api.Diagnostic;
import java.util.List;

/** The request's PTX has errors. */
public final class TranslationFailedException extends InvalidRequestException {
  private final transient List<Diagnostic> diagnostics;

  TranslationFailedException(List<Diagnostic> diagnostics) {
    super("the PTX does not translate");
    this.diagnostics = diagnostics;
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
