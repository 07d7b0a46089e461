package dev.ptxport.translator.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.ptxport.translator.SpirvTools;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.DiagnosticRenderer;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.api.Translation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any input ends in valid SPIR-V or in diagnostics. With {@code make fuzz}, Jazzer searches for one
 * that does not. Keep what it finds as PTX under {@code fuzz/findings}.
 */
class TranslatorFuzzTest {
  private static final Path OWN = Path.of("src/test/resources/fuzz");
  private static final Path DEVICE_CASES = Path.of("../device-tests/src/test/resources/cases");
  private static final int QUICK_MUTANTS = 600;

  private static final Translator TRANSLATOR = new Translator();
  private static final Mutator EVERY_FAMILY = mutatorOf(OWN, DEVICE_CASES);
  private static final Set<Integer> VALIDATED = new HashSet<>();

  @FuzzTest(maxDuration = "10m")
  void tokens(FuzzedDataProvider data) {
    // Jazzer keeps its inputs short, and one mutant takes dozens of choices.
    var rest = new SplittableRandom(data.consumeInt());
    checkMutant(
        EVERY_FAMILY,
        bound -> data.remainingBytes() > 0 ? data.consumeInt(0, bound - 1) : rest.nextInt(bound));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "3m")
  void bytes(byte[] source) {
    check(source, Options.DEFAULT);
  }

  @Test
  void seededMutants() {
    Mutator mutator = mutatorOf(OWN.resolve("seeds"));
    var random = new SplittableRandom(1);
    for (int i = 0; i < QUICK_MUTANTS; i++) {
      checkMutant(mutator, random::nextInt);
    }
  }

  @ParameterizedTest
  @MethodSource("findings")
  void earlierFindings(Path file) {
    for (Profile profile : Profile.values()) {
      check(read(file), Options.DEFAULT.withProfile(profile));
    }
  }

  static Stream<byte[]> seeds() {
    return files(OWN.resolve("seeds")).stream().map(TranslatorFuzzTest::read);
  }

  static List<Path> findings() {
    return files(OWN.resolve("findings"));
  }

  private static void checkMutant(Mutator mutator, IntUnaryOperator choices) {
    Options options =
        Options.DEFAULT
            .withProfile(choices.applyAsInt(2) == 0 ? Profile.PORTABLE : Profile.SUBGROUP32)
            .withLineTable(choices.applyAsInt(4) == 3);
    check(mutator.mutant(choices).getBytes(ISO_8859_1), options);
  }

  private static void check(byte[] source, Options options) {
    try {
      Translation translation = TRANSLATOR.translate(source, options);
      if (translation instanceof Translation.Success success) {
        if (VALIDATED.add(Arrays.hashCode(success.spirv()))) {
          SpirvTools.validate(success.spirv());
        }
      } else {
        assertThat(translation.diagnostics())
            .isNotEmpty()
            .allSatisfy(TranslatorFuzzTest::checkSense);
        assertThat(DiagnosticRenderer.render("fuzz.ptx", source, translation.diagnostics(), false))
            .isNotBlank();
      }
    } catch (AssertionError | RuntimeException | StackOverflowError failure) {
      failure.addSuppressed(
          new AssertionError(options.canonical() + "\n" + new String(source, ISO_8859_1)));
      throw failure;
    }
  }

  private static void checkSense(Diagnostic diagnostic) {
    assertThat(diagnostic.message()).isNotBlank().doesNotContain("dev.ptxport");
    assertThat(diagnostic.line()).isBetween(1, diagnostic.endLine());
    assertThat(diagnostic.column()).isPositive();
  }

  private static Mutator mutatorOf(Path... folders) {
    return new Mutator(
        Stream.of(folders)
            .flatMap(folder -> files(folder).stream())
            .map(file -> new String(read(file), ISO_8859_1))
            .toList());
  }

  private static List<Path> files(Path folder) {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().endsWith(".ptx")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
