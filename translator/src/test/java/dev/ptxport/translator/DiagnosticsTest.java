package dev.ptxport.translator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.diagnostic.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file under {@code diagnostics} gives exactly the errors that its comments name.
 *
 * <pre>{@code
 * // option: kernels=k
 *   mov.u32 %r9, 1; // error: unknown-name: the register `%r9` is not declared
 * //        ^^^ the help, if the error has any
 *   x; x; // error (2 times): unknown-instruction: there is no instruction `x`
 * }</pre>
 */
class DiagnosticsTest {
  private static final Pattern OPTION = Pattern.compile("// option: (\\w+)=(\\S*)");
  private static final Pattern ERROR = Pattern.compile("// error(?: \\((\\d+) times\\))?: (.*)");
  private static final Pattern UNDERLINE = Pattern.compile("// *(\\^+) ?(.*)");

  static List<Path> files() throws IOException {
    try (Stream<Path> all = Files.list(Path.of("src/test/resources/diagnostics"))) {
      return all.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void reportsWhatTheCommentsSay(Path file) throws IOException {
    String source = Files.readString(file);
    List<String> lines = source.lines().toList();
    Matcher option = OPTION.matcher(source);
    Options options =
        option.find() ? Options.DEFAULT.with(option.group(1), option.group(2)) : Options.DEFAULT;

    String bare = UNDERLINE.matcher(ERROR.matcher(source).replaceAll("")).replaceAll("");

    List<Diagnostic> found =
        new Translator().translate(bare.getBytes(UTF_8), options).diagnostics();

    assertThat(found)
        .map(diagnostic ->
            diagnostic.line() + ": " + diagnostic.code() + ": " + diagnostic.message())
        .as("%s", file)
        .containsExactlyElementsOf(expectedErrors(lines));
    for (Diagnostic diagnostic : found) {
      Matcher underline =
          UNDERLINE.matcher(diagnostic.line() < lines.size() ? lines.get(diagnostic.line()) : "");
      if (underline.matches()) {
        assertThat(diagnostic)
            .as("%s:%d", file, diagnostic.line())
            .extracting(Diagnostic::column, Diagnostic::endColumn, Diagnostic::help)
            .containsExactly(
                underline.start(1) + 1,
                underline.end(1) + 1,
                underline.group(2).isEmpty() ? null : underline.group(2));
      }
    }
  }

  @Test
  void everyCodeHasACase() throws IOException {
    List<String> expected = new ArrayList<>();
    for (Path file : files()) {
      expected.addAll(expectedErrors(Files.readAllLines(file)));
    }
    assertThat(expected)
        .map(error -> error.split(": ", -1)[1])
        .containsAll(Stream.of(Code.values()).map(Code::toString).toList());
  }

  @Test
  void theManualListsEveryCode() throws IOException {
    assertThat(Files.readAllLines(Path.of("../docs/diagnostics.md")))
        .filteredOn(line -> line.matches("\\| `[a-z-]+` \\| [A-Z`].*\\. \\|"))
        .containsExactlyElementsOf(
            Stream.of(Code.values())
                .map(code -> "| `%s` | %s |".formatted(code, code.meaning()))
                .toList());
  }

  private static List<String> expectedErrors(List<String> lines) {
    List<String> errors = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher error = ERROR.matcher(lines.get(i));
      if (error.find()) {
        int times = error.group(1) == null ? 1 : Integer.parseInt(error.group(1));
        errors.addAll(Collections.nCopies(times, (i + 1) + ": " + error.group(2)));
      }
    }
    return errors;
  }
}
