package dev.ptxport.service.compile;

import dev.ptxport.service.web.Problem;
import dev.ptxport.translator.api.Options;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/** Reads options as requests spell them. A wrong name or value is a 400 that names it. */
public final class OptionParser {
  private OptionParser() {}

  /** Reads the query, all of whose parameters must be options, except for {@code others}. */
  public static Options fromQuery(HttpServletRequest request, String... others) {
    Options options = Options.DEFAULT;
    for (var parameter : request.getParameterMap().entrySet()) {
      if (!List.of(others).contains(parameter.getKey())) {
        options = with(options, parameter.getKey(), String.join(",", parameter.getValue()));
      }
    }
    return options;
  }

  /** Applies a request's {@code options} object, if it has one, on top of {@code base}. */
  public static Options fromJson(Options base, @Nullable JsonNode json) {
    if (json == null || json.isNull() || json.isMissingNode()) {
      return base;
    }
    if (!json.isObject()) {
      throw new Problem(HttpStatus.BAD_REQUEST, "`options` must be an object");
    }
    Options options = base;
    for (var option : json.properties()) {
      if (!option.getValue().isNull()) {
        options = with(options, option.getKey(), text(option.getValue()));
      }
    }
    return options;
  }

  static Options with(Options options, String name, String value) {
    try {
      return options.with(name, value);
    } catch (IllegalArgumentException e) {
      throw new Problem(HttpStatus.BAD_REQUEST, String.valueOf(e.getMessage()));
    }
  }

  private static String text(JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().map(OptionParser::text).collect(Collectors.joining(","));
    }
    return value.isString() ? value.stringValue() : value.toString();
  }
}
