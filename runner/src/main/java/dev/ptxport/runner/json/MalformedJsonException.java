package dev.ptxport.runner.json;

import dev.ptxport.runner.model.InvalidRequestException;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;

/** A document that is no JSON, or not of the shape that was expected. */
public final class MalformedJsonException extends InvalidRequestException {
  /** The parts of Jackson's messages that speak of its settings, which users cannot reach. */
  private static final Pattern PARSER_SETTINGS =
      Pattern.compile(
          ": enable `.*| \\(not recognized as one since .*|, from `StreamReadConstraints[^`]*`"
              + "| \\((start marker|for \\w+ starting) at \\[.*");

  MalformedJsonException(String message) {
    super(message);
  }

  /** Says where and why parsing failed, for the user who wrote the document. */
  public static String describe(JacksonException failure) {
    TokenStreamLocation at = failure.getLocation();
    String place =
        at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
    String cause = PARSER_SETTINGS.matcher(failure.getOriginalMessage()).replaceAll("");
    return "malformed JSON" + place + ": " + cause;
  }
}
