package dev.ptxport.devicetests.sweep;

import static dev.ptxport.devicetests.sweep.Listing.NEWEST;
import static dev.ptxport.devicetests.sweep.Spellings.ALL;
import static dev.ptxport.devicetests.sweep.Spellings.translatable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ptxport.devicetests.PtxModule;
import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds every form of the instruction table to {@code ptxas}, {@code spirv-val} and the drivers.
 * The drivers build a sample, unless {@code -Dsweep=all} asks for every form and more near misses.
 */
class InstructionSweepTest {
  private static final List<String> OLDER =
      Stream.of("20 30 32 35 50 52 53 60 61 62 70 72 75 80 86 89 90a 100a".split(" "))
          .map(number -> "sm_" + number)
          .toList();

  private static final int SPELLINGS = ALL ? 400 : 24;
  private static final int NEAR_MISSES = ALL ? 120 : 12;
  private static final int BUILT_BY_DEFAULT = 120;

  @Test
  void formsAreValid() throws IOException {
    assertAgreement(NEWEST, forms(SPELLINGS));
  }

  @Test
  void nearMissesGetTheSameVerdict() throws IOException {
    List<Statement> misses = new ArrayList<>();
    for (Spellings form : Spellings.ofEveryForm()) {
      for (Statement sound : form.sample(form.fitting(0), ALL ? 3 : 1)) {
        misses.addAll(form.withWrongModifier(sound, NEAR_MISSES));
        misses.addAll(form.withWrongOperand(sound, NEAR_MISSES));
      }
    }
    assertAgreement(NEWEST, misses.stream().distinct().toList());
  }

  /** What is valid on one target is tried on the one before it. */
  @Test
  void formsNeedTheSameTargets() throws IOException {
    List<Statement> valid = forms(ALL ? SPELLINGS : 0);
    valid = without(valid, Judge.PTXAS.rejections(NEWEST, valid));
    valid = without(valid, Judge.PTXPORT.rejections(NEWEST, valid));
    List<String> disagreements = new ArrayList<>();
    for (String target : OLDER.reversed()) {
      Map<Statement, String> theirs = Judge.PTXAS.rejections(target, valid);
      disagreements.addAll(disagreements(target, valid, theirs));
      valid = without(valid, theirs);
    }
    assertThat(String.join("\n", disagreements)).isEmpty();
  }

  @Test
  void everyModifierOfEveryFormGivesValidSpirv() {
    List<Statement> statements = translatable(forms(0));
    assertThat(statements).hasSizeGreaterThan(1000);
    for (List<Statement> batch : batches(statements, 200)) {
      PtxModule module = PtxModule.of(Listing.live(NEWEST, batch));
      for (Profile profile : Profile.values()) {
        module.translate(Options.DEFAULT.withProfile(profile));
      }
    }
  }

  @TestFactory
  Stream<DynamicTest> driversBuild() {
    List<Statement> statements = new ArrayList<>();
    for (Spellings form : Spellings.ofEveryForm()) {
      form.sample(form.fitting(0), 8).stream()
          .filter(each -> !isUnsupported(each))
          .findFirst()
          .ifPresent(statements::add);
    }
    if (!ALL) {
      List<Statement> shuffled = new ArrayList<>(statements);
      Collections.shuffle(shuffled, new Random(1));
      statements.retainAll(shuffled.subList(0, BUILT_BY_DEFAULT));
    }
    return batches(statements, 30).stream()
        .map(batch ->
            dynamicTest(
                batch.getFirst().mnemonic() + " to " + batch.getLast().mnemonic(),
                () -> build(batch)));
  }

  /** Some drivers generate code only at a launch, so there is one, which runs no statement. */
  private static void build(List<Statement> batch) {
    List<Argument> nothing =
        List.of(Argument.scalar(ElementType.U32, 0), Argument.scalar(ElementType.U64, 0));
    var launch = new Launch(Listing.KERNEL, new Dim3(1, 1, 1), new Dim3(32, 1, 1), 0, nothing);
    PtxModule.of(Listing.live(NEWEST, batch)).runEverywhere(Workload.of(Map.of(), launch));
  }

  private static List<Statement> forms(int spellings) {
    return Spellings.ofEveryForm().stream()
        .flatMap(form -> form.fitting(spellings).stream())
        .distinct()
        .toList();
  }

  private static void assertAgreement(String target, List<Statement> statements)
      throws IOException {
    Map<Statement, String> theirs = Judge.PTXAS.rejections(target, statements);
    assertThat(theirs.size()).as("statements that ptxas rejects").isLessThan(statements.size());
    assertThat(String.join("\n", disagreements(target, statements, theirs))).isEmpty();
  }

  private static List<String> disagreements(
      String target, List<Statement> statements, Map<Statement, String> theirs) throws IOException {
    List<Pattern> known =
        Files.readAllLines(Path.of("src/test/resources/sweep/known-differences.txt"), UTF_8)
            .stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(Pattern::compile)
            .toList();
    Map<Statement, String> ours = Judge.PTXPORT.rejections(target, statements);
    List<String> found = new ArrayList<>();
    for (Statement each : statements) {
      boolean weReject = ours.containsKey(each);
      if (weReject == theirs.containsKey(each) || (!weReject && isUnsupported(each))) {
        continue;
      }
      String verdict = weReject ? "ptxport: " + ours.get(each) : "ptxas: " + theirs.get(each);
      String line = target + ": " + each + " " + verdict;
      // Alone, since ptxas can charge a rejected instruction's modifiers to a later one.
      if (known.stream().noneMatch(pattern -> pattern.matcher(line).find())
          && weReject == Judge.PTXAS.rejections(target, List.of(each)).isEmpty()) {
        found.add(line);
      }
    }
    return found;
  }

  /** Whole groups of instructions are refused with no look at their details, valid or not. */
  private static boolean isUnsupported(Statement notRejected) {
    return translatable(List.of(notRejected)).isEmpty();
  }

  private static List<Statement> without(List<Statement> all, Map<Statement, String> rejections) {
    return all.stream().filter(each -> !rejections.containsKey(each)).toList();
  }

  private static List<List<Statement>> batches(List<Statement> statements, int size) {
    return statements.stream().gather(Gatherers.windowFixed(size)).toList();
  }
}
