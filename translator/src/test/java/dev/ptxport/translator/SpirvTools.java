package dev.ptxport.translator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Assumptions;

/** Khronos's judges of the translator's output. A missing tool skips the calling test. */
public final class SpirvTools {
  /** Fails the calling test unless the module is valid. */
  public static void validate(byte[] spirv) {
    run(spirv, "spirv-val", "--target-env", "spv1.4", "-");
  }

  /** The module that {@code text} spells, in a version of SPIR-V such as {@code 1.0}. */
  public static byte[] assemble(String text, String version) {
    return run(
        text.getBytes(UTF_8),
        "spirv-as",
        "--preserve-numeric-ids",
        "--target-env",
        "spv" + version,
        "-o",
        "-",
        "-");
  }

  private static byte[] run(byte[] input, String... command) {
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException _) {
      process = Assumptions.abort(command[0] + " is not on the PATH; `make test` installs it");
    }
    try {
      try (OutputStream in = process.getOutputStream()) {
        in.write(input);
      }
      byte[] output = process.getInputStream().readAllBytes();
      assertThat(process.onExit().join().exitValue())
          .as("%s: %s", command[0], new String(output, UTF_8))
          .isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private SpirvTools() {}
}
