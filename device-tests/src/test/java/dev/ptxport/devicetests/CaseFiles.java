package dev.ptxport.devicetests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.json.CaseJson;
import dev.ptxport.runner.model.Case;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds and runs case files: PTX with {@link CaseComments}, and JSON. System properties narrow the
 * run: {@code cases} (files and folders in place of the project's own), {@code only} (a regular
 * expression on the path), {@code tiers} and {@code targets}. Lists are separated by commas.
 */
final class CaseFiles {
  private CaseFiles() {}

  static List<Path> find(Path defaultFolder) throws IOException {
    Pattern only = Pattern.compile(System.getProperty("only", ""));
    var found = new ArrayList<Path>();
    for (String root : System.getProperty("cases", defaultFolder.toString()).split(",", -1)) {
      try (Stream<Path> files = Files.walk(Path.of(root))) {
        files
            .filter(file -> only.matcher(file.toString()).find() && isCase(file))
            .sorted()
            .forEach(found::add);
      }
    }
    return found;
  }

  /** Its folder and its name, such as {@code integer/add}. */
  static String name(Path file) {
    String folder = file.toAbsolutePath().getParent().getFileName().toString();
    return folder + "/" + file.getFileName().toString().replaceFirst("\\.\\w+$", "");
  }

  /** Runs a case on each target, telling {@code starting} first, and returns what is wrong. */
  static List<String> run(Path file, Consumer<Target> starting) throws IOException {
    Case testCase = isJson(file) ? CaseJson.read(file) : CaseComments.read(file);
    Request request = testCase.request();
    var module = new PtxModule(testCase.ptx().toString(), request.source());
    var problems = new ArrayList<String>();
    for (Target target : module.distinctTargets(request.options())) {
      starting.accept(target);
      Result result = module.run(target, request.options(), request.workload());
      testCase.mismatches(result).forEach(problem -> problems.add(target + ": " + problem));
    }
    return problems;
  }

  /** Beside JSON cases, a PTX file is only their module. */
  private static boolean isCase(Path file) {
    try {
      if (isJson(file)) {
        String tiers = System.getProperty("tiers", "");
        return tiers.isEmpty() || Values.words(tiers).contains(CaseJson.read(file).tier());
      }
      return file.toString().endsWith(".ptx") && !hasJsonSibling(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean hasJsonSibling(Path file) throws IOException {
    try (Stream<Path> siblings = Files.list(file.toAbsolutePath().getParent())) {
      return siblings.anyMatch(CaseFiles::isJson)
          && !new String(Files.readAllBytes(file), UTF_8).contains("//!");
    }
  }

  private static boolean isJson(Path file) {
    return file.toString().endsWith(".json");
  }
}
