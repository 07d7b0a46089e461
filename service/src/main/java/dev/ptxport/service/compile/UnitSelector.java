package dev.ptxport.service.compile;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.containers.Container;
import dev.ptxport.containers.ContainerException;
import dev.ptxport.containers.TranslationUnit;
import dev.ptxport.service.web.Problem;
import dev.ptxport.service.web.Uploads;
import dev.ptxport.translator.api.Diagnostic;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * Picks the PTX out of a fat binary, object, executable or library.
 *
 * @param unit which translation unit, from 1; needed where there are several
 * @param newestArchitecture passes over PTX for later architectures
 */
record UnitSelector(@Nullable Integer unit, @Nullable Integer newestArchitecture) {
  static final String UNIT = "unit";
  static final String ARCH = "arch";

  private static final Pattern UNIT_NUMBER = Pattern.compile("[1-9]\\d{0,8}");

  record Listed(int unit, String architecture, List<String> architectures, long bytes) {}

  static UnitSelector of(HttpServletRequest request) {
    return new UnitSelector(
        number(request, UNIT, UnitSelector::unitNumber, "a number from 1"),
        number(
            request, ARCH, TranslationUnit::architectureNumber, "an architecture such as sm_80"));
  }

  /** Returns plain PTX as it is. What is unpacked is first charged to {@code upload}. */
  Submission unpack(Submission submission, Uploads.Upload upload) {
    if (!Container.recognizes(submission.source())) {
      if (unit != null && unit != 1) {
        throw new Problem(HttpStatus.BAD_REQUEST, "this is plain PTX, so its only unit is 1");
      }
      return submission;
    }
    try {
      TranslationUnit chosen = choose(Container.read(submission.source()));
      if (newestArchitecture != null) {
        chosen = chosen.upTo(newestArchitecture);
      }
      int size = Math.clamp(chosen.size(), 0, Integer.MAX_VALUE);
      upload.add(size);
      String name = "%s(unit %d)".formatted(submission.fileName(), chosen.number());
      return new Submission(name, chosen.ptx(size), submission.options());
    } catch (ContainerException e) {
      String message = String.valueOf(e.getMessage());
      throw e.reason() == ContainerException.Reason.TOO_LARGE
          ? new Problem(HttpStatus.CONTENT_TOO_LARGE, message)
          : refusal(e.reason().code(), message);
    }
  }

  private TranslationUnit choose(Container container) {
    List<TranslationUnit> units = container.units();
    int withoutPtx = container.machineCodeUnits();
    if (unit == null ? units.size() == 1 && withoutPtx == 0 : unit <= units.size()) {
      return units.get(requireNonNullElse(unit, 1) - 1);
    }
    String message =
        "choose one of the file's translation units with ?unit=%s"
            .formatted(units.size() == 1 ? "1" : "1 to " + units.size());
    if (withoutPtx > 0) {
      message +=
          "; %d more cannot be translated unless you %s"
              .formatted(withoutPtx, Container.HOW_TO_KEEP_PTX);
    }
    throw refusal("container-choose-unit", message)
        .with("units", units.stream().map(UnitSelector::listed).toList());
  }

  private static Listed listed(TranslationUnit unit) {
    return new Listed(unit.number(), unit.architecture(), unit.architectures(), unit.size());
  }

  private static Problem refusal(String code, String message) {
    var diagnostic =
        new Diagnostic(Diagnostic.Severity.ERROR, code, message, 1, 1, 1, 1, null, null);
    return new Untranslatable(List.of(diagnostic)).with("detail", message);
  }

  private static Optional<Integer> unitNumber(String text) {
    return Optional.of(text).filter(UNIT_NUMBER.asMatchPredicate()).map(Integer::valueOf);
  }

  private static @Nullable Integer number(
      HttpServletRequest request,
      String name,
      Function<String, Optional<Integer>> parser,
      String expected) {
    String value = request.getParameter(name);
    if (value == null) {
      return null;
    }
    return parser
        .apply(value)
        .orElseThrow(() ->
            new Problem(
                HttpStatus.BAD_REQUEST,
                "`%s` takes %s, found `%s`".formatted(name, expected, value)));
  }
}
