package dev.ptxport.devicetests.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.devicetests.Tool;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;

/** Tells which statements are not valid PTX, and why. */
enum Judge {
  PTXAS(500) {
    @Override
    Map<Integer, String> errors(String target, String module) {
      // A virtual architecture stops it before code generation.
      String architecture = target.endsWith("a") ? target.replace("sm", "compute") : "compute_100";
      Tool.Outcome outcome =
          Tool.attempt(
              module.getBytes(UTF_8), "ptxas", "-arch=" + architecture, "-o", "/dev/null", "-");
      Map<Integer, String> errors = new HashMap<>();
      PTXAS_ERROR
          .matcher(outcome.output())
          .results()
          .forEach(error -> errors.putIfAbsent(Integer.valueOf(error.group(1)), error.group(2)));
      if (errors.isEmpty() && outcome.status() != 0) {
        errors.put(0, "status " + outcome.status() + ": " + outcome.output().strip());
      }
      return errors;
    }
  },

  /** What it calls unsupported, it holds to be valid. */
  PTXPORT(90) {
    @Override
    Map<Integer, String> errors(String target, String module) {
      Map<Integer, String> errors = new HashMap<>();
      for (Diagnostic diagnostic : translate(module).diagnostics()) {
        if (!diagnostic.code().startsWith("unsupported")) {
          errors.putIfAbsent(diagnostic.line(), diagnostic.message());
        }
      }
      return errors;
    }
  };

  private static final Pattern PTXAS_ERROR =
      Pattern.compile("line (\\d+); (?:error|fatal) *: (.*)");
  private static final Translator TRANSLATOR = new Translator();

  private final int batchSize;

  Judge(int batchSize) {
    this.batchSize = batchSize;
  }

  static Translation translate(String module) {
    return TRANSLATOR.translate(module.getBytes(UTF_8), Options.DEFAULT);
  }

  /** By line. A run need not find them all. */
  abstract Map<Integer, String> errors(String target, String module);

  Map<Statement, String> rejections(String target, List<Statement> statements) {

    Map<Statement, String> rejections = new HashMap<>();
    statements.stream()
        .gather(Gatherers.windowFixed(batchSize))
        .forEach(batch -> sift(target, batch, rejections));
    return rejections;
  }

  /** Drops what is rejected until the rest passes, and halves a batch whose error has no line. */
  private void sift(String target, List<Statement> batch, Map<Statement, String> rejections) {
    Map<Integer, String> errors = errors(target, Listing.plain(target, batch));
    if (errors.isEmpty()) {
      return;
    }
    int firstLine = Listing.firstLine();
    List<Statement> rest = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      String error =
          batch.size() == 1 ? errors.values().iterator().next() : errors.get(firstLine + i);
      if (error == null) {
        rest.add(batch.get(i));
      } else {
        rejections.put(batch.get(i), error);
      }
    }
    int half = rest.size() == batch.size() ? rest.size() / 2 : 0;
    for (List<Statement> part : List.of(rest.subList(0, half), rest.subList(half, rest.size()))) {
      if (!part.isEmpty()) {
        sift(target, part, rejections);
      }
    }
  }
}
