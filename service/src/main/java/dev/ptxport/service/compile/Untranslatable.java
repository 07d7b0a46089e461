package dev.ptxport.service.compile;

import dev.ptxport.service.web.Problem;
import dev.ptxport.translator.api.Diagnostic;
import java.util.List;
import org.springframework.http.HttpStatus;

/** The 422 for a source with errors. */
public final class Untranslatable extends Problem {
  private final List<Diagnostic> diagnostics;

  public Untranslatable(List<Diagnostic> diagnostics) {
    super(HttpStatus.UNPROCESSABLE_CONTENT, firstError(diagnostics));
    this.diagnostics = diagnostics;
    with("diagnostics", diagnostics);
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  private static String firstError(List<Diagnostic> diagnostics) {
    Diagnostic error =
        diagnostics.stream()
            .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
            .findFirst()
            .orElseThrow();
    return "line %d: %s".formatted(error.line(), error.message());
  }
}
