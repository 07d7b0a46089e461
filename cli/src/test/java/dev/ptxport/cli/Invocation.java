package dev.ptxport.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.cli.io.Environment;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** One finished run of the command, in this process. */
@SuppressWarnings("ArrayRecordComponent")
record Invocation(int exit, byte[] out, String err) {
  static final Path EXAMPLES = Path.of("../examples");
  static final Path SAXPY = EXAMPLES.resolve("saxpy.ptx");

  /** Its one error is at line 5, column 11. */
  static final String BROKEN =
      ".version 8.0\n.target sm_80\n.entry k()\n{\n  mov.u32 %nowhere, 1;\n}\n";

  static Invocation of(Object... args) {
    return with(Map.of(), new byte[0], false, args);
  }

  static Invocation with(
      Map<String, String> variables, byte[] in, boolean terminal, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var environment =
        new Environment(
            new ByteArrayInputStream(in),
            out,
            new PrintStream(err, true, UTF_8),
            terminal,
            terminal,
            variables);
    int exit =
        Ptxport.execute(
            environment, Arrays.stream(args).map(Object::toString).toArray(String[]::new));
    return new Invocation(exit, out.toByteArray(), err.toString(UTF_8));
  }

  static Translation.Success translate(Path ptx, Options options) throws IOException {
    return (Translation.Success) new Translator().translate(Files.readAllBytes(ptx), options);
  }

  static byte[] spirvOf(Path ptx) throws IOException {
    return translate(ptx, Options.DEFAULT).spirv();
  }

  Invocation exits(int expected) {
    assertThat(exit).withFailMessage("exit code %d: %s%s", exit, err, text()).isEqualTo(expected);
    return this;
  }

  String text() {
    return new String(out, UTF_8);
  }
}
