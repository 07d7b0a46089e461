package dev.ptxport.cli.run;

import dev.ptxport.runner.model.Case;
import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.DiagnosticRenderer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that did not run: its PTX has errors, or its launches fit no kernel or device. */
final class Rejection extends RuntimeException {
  private final List<Diagnostic> diagnostics;

  Rejection(@Nullable String message, List<Diagnostic> diagnostics) {
    super(message);
    this.diagnostics = diagnostics;
  }

  /** The diagnostics against the case's own file, if there are any, or else the message. */
  String explain(Case testCase) {
    if (diagnostics.isEmpty()) {
      return String.valueOf(getMessage());
    }
    String file = testCase.ptx().normalize().toString();
    return DiagnosticRenderer.render(file, testCase.request().source(), diagnostics, false)
        .stripTrailing();
  }
}
