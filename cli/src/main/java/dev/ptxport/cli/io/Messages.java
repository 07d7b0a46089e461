package dev.ptxport.cli.io;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.service.json.TranslationJson;
import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.DiagnosticRenderer;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** All that a command says on standard error, as text or as one JSON object a line. */
public final class Messages {
  public enum Format {
    TEXT,
    JSON
  }

  public enum Colour {
    AUTO,
    ALWAYS,
    NEVER
  }

  private static final String RED = "1;31";
  private static final String YELLOW = "1;33";

  private final Format format;
  private final boolean coloured;
  private final boolean showsProgress;
  private final ProgressBar progress;

  public Messages(Environment environment, Format format, Colour colour) {
    this.format = format;
    coloured =
        switch (colour) {
          case AUTO -> environment.errIsInteractive() && environment.variable("NO_COLOR").isEmpty();
          case ALWAYS -> true;
          case NEVER -> false;
        };
    showsProgress = environment.errIsInteractive() && format == Format.TEXT;
    progress = new ProgressBar(environment.err());
  }

  /** Replaces what a terminal would obey, in text that came from a file or a server. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}&&[^\n\t]]", "\uFFFD");
  }

  /** The bar is drawn only on a terminal, and for more than one step. */
  public ProgressBar progress(int steps) {
    progress.show(showsProgress && steps > 1 ? steps : 0);
    return progress;
  }

  public void diagnostics(String file, byte[] source, List<Diagnostic> diagnostics) {
    if (diagnostics.isEmpty()) {
      return;
    }
    progress.printAbove(
        switch (format) {
          case TEXT -> DiagnosticRenderer.render(file, source, diagnostics, coloured);
          case JSON ->
              diagnostics.stream()
                  .map(diagnostic -> json(file, diagnostic))
                  .collect(Collectors.joining());
        });
  }

  public void error(@Nullable String file, CommandFailure failure) {
    say(file, new Remark("error", failure.code(), failure.getMessage()), RED);
  }

  public void warning(@Nullable String file, String code, String message) {
    say(file, new Remark("warning", code, message), YELLOW);
  }

  public void summary(String message) {
    progress.printAbove(
        switch (format) {
          case TEXT -> "ptxport: " + message + "\n";
          case JSON -> json(null, new Remark("note", "summary", message));
        });
  }

  private void say(@Nullable String file, Remark remark, String colour) {
    String label = remark.severity() + ": ";
    progress.printAbove(
        switch (format) {
          case TEXT ->
              printable(requireNonNullElse(file, "ptxport"))
                  + ": "
                  + (coloured ? "\u001b[" + colour + "m" + label + "\u001b[0m" : label)
                  + printable(remark.message())
                  + "\n";
          case JSON -> json(file, remark);
        });
  }

  private static String json(@Nullable String file, Object fields) {
    ObjectNode line = TranslationJson.MAPPER.createObjectNode();
    if (file != null) {
      line.put("file", file);
    }
    return line.setAll(TranslationJson.MAPPER.<ObjectNode>valueToTree(fields)) + "\n";
  }

  /** A diagnostic with no place in a source. */
  private record Remark(String severity, String code, String message) {}
}
