package dev.ptxport.translator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ptxport.translator.api.Inspection;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.ir.Verifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each function in a stage's folder looks, after that stage, as the comments in its body say.
 * {@link Expectations} has the form of patterns.
 *
 * <pre>{@code
 * // check: %sum = add.i32 %x, 1     on a line after that of the previous check
 * // count 2: phi                    on so many lines
 * // not: load                       on no line
 * // profile: subgroup32             for the lines above; otherwise portable
 * // shape: resumable subgroup       a kernel's shape in each profile, or one shape for both
 * }</pre>
 */
class StagesTest {
  private static final Pattern FUNCTION =
      Pattern.compile(
          "^\\.(?:entry|func) (?:\\([^)]*\\) )?(\\w+)[^;{]*\\{(.*?)^}",
          Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern DIRECTIVE = Pattern.compile("// ([a-z]+)(?: (\\d+))?: (.*)");

  @TestFactory
  Stream<DynamicNode> functionsLookAsTheirCommentsSay() {
    return Translator.stages().stream()
        .map(stage ->
            dynamicContainer(
                stage, StageFiles.of(stage).stream().flatMap(file -> testsOf(stage, file))));
  }

  @ParameterizedTest
  @MethodSource("dev.ptxport.translator.StageFiles#all")
  void everyStageLeavesWellFormedSsa(Path file) throws IOException {
    List<String> stages = Translator.stages();
    for (String stage : stages.subList(stages.indexOf("ssa"), stages.size())) {
      for (Profile profile : Profile.values()) {
        Options options = Options.DEFAULT.withProfile(profile);
        try (var run = new Run(Files.readAllBytes(file), options, Runnable::run, 0)) {
          assertThat(run.runUpTo(stage))
              .as("%s after %s", file, stage)
              .isNotEmpty()
              .allSatisfy(Verifier::verify);
        }
      }
    }
  }

  @Test
  void everyFolderIsAStage() {
    assertThat(StageFiles.ROOT.toFile().list())
        .containsExactlyInAnyOrderElementsOf(Translator.stages());
  }

  private static Stream<DynamicNode> testsOf(String stage, Path file) {
    try {
      byte[] source = Files.readAllBytes(file);
      String text = Files.readString(file);
      List<MatchResult> functions = FUNCTION.matcher(text).results().toList();
      assertThat(functions.stream().flatMap(function -> directives(function.group(2))))
          .as("the expectations of %s that stand in a function", file)
          .isNotEmpty()
          .hasSameSizeAs(directives(text).toList());
      return functions.stream()
          .filter(function -> DIRECTIVE.matcher(function.group(2)).find())
          .map(function ->
              dynamicTest(
                  file.getFileName() + " " + function.group(1),
                  file.toUri(),
                  () -> check(stage, source, function.group(1), function.group(2))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Stream<MatchResult> directives(String text) {
    return DIRECTIVE.matcher(text).results();
  }

  private static void check(String stage, byte[] source, String name, String body) {
    Profile profile =
        body.contains("// profile: subgroup32") ? Profile.SUBGROUP32 : Profile.PORTABLE;
    Inspection inspection =
        new Translator().inspect(source, Options.DEFAULT.withProfile(profile), stage);
    assertThat(inspection.diagnostics()).isEmpty();
    var expectations =
        new Expectations(
            inspection.functions().stream()
                .filter(function -> function.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is gone after " + stage))
                .text());
    for (MatchResult directive : directives(body).toList()) {
      String argument = directive.group(3);
      switch (directive.group(1)) {
        case "check" -> expectations.find(argument);
        case "count" -> expectations.count(argument, Integer.parseInt(directive.group(2)));
        case "not" -> expectations.count(argument, 0);
        case "profile" -> assertThat(profile).hasToString(argument);
        case "shape" -> checkShapes(source, name, List.of(argument.split(" ", -1)));
        default -> throw new AssertionError("unknown expectation: " + directive.group());
      }
    }
  }

  private static void checkShapes(byte[] source, String kernel, List<String> expected) {
    for (Profile profile : Profile.values()) {
      Options options = Options.DEFAULT.withProfile(profile).withKernels(List.of(kernel));
      assertThat(Modules.translate(source, options).reflection().kernels().getFirst().shape())
          .as("%s under %s", kernel, profile)
          .hasToString(profile == Profile.PORTABLE ? expected.getFirst() : expected.getLast());
    }
  }
}
