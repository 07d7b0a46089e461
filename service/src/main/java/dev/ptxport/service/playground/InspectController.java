package dev.ptxport.service.playground;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.service.compile.CompileService;
import dev.ptxport.service.compile.OptionParser;
import dev.ptxport.service.compile.Submission;
import dev.ptxport.service.compile.Untranslatable;
import dev.ptxport.service.web.Problem;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.Inspection;
import dev.ptxport.translator.api.Options;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows a module's intermediate representation after any stage of the translator. */
@RestController
final class InspectController {
  private static final String STAGE = "stage";

  /** The reply is some twenty times the source, and is built in memory. */
  private static final int MAX_SOURCE_BYTES = 4 << 20;

  private final CompileService compiler;

  record Stages(List<String> stages) {}

  InspectController(CompileService compiler) {
    this.compiler = compiler;
  }

  @GetMapping("/inspect/stages")
  Stages stages() {
    return new Stages(Translator.stages());
  }

  @PostMapping("/inspect")
  Inspection inspect(HttpServletRequest request) throws IOException {
    Options options = OptionParser.fromQuery(request, STAGE);
    List<String> stages = Translator.stages();
    String stage = requireNonNullElse(request.getParameter(STAGE), stages.getLast());
    if (!stages.contains(stage)) {
      throw new Problem(
          HttpStatus.BAD_REQUEST,
          "unknown stage `%s`; the stages are %s".formatted(stage, String.join(", ", stages)));
    }
    Submission submission = Submission.read(request, options);
    if (submission.source().length > MAX_SOURCE_BYTES) {
      throw new Problem(
          HttpStatus.CONTENT_TOO_LARGE,
          "the IR is shown for at most %d MiB of PTX".formatted(MAX_SOURCE_BYTES >> 20));
    }
    Inspection inspection = compiler.inspect(submission.source(), submission.options(), stage);
    if (inspection.diagnostics().stream().anyMatch(InspectController::isError)) {
      throw new Untranslatable(inspection.diagnostics());
    }
    return inspection;
  }

  private static boolean isError(Diagnostic diagnostic) {
    return diagnostic.severity() == Diagnostic.Severity.ERROR;
  }
}
