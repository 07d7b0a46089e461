package dev.ptxport.translator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Assumptions;

/** Khronos's judge of the translator's output. */
public final class SpirvTools {
  /** Fails the calling test unless the module is valid, and skips it if the tool is missing. */
  public static void validate(byte[] spirv) {
    Process process;
    try {
      process =
          new ProcessBuilder("spirv-val", "--target-env", "spv1.4", "-")
              .redirectErrorStream(true)
              .start();
    } catch (IOException _) {
      process = Assumptions.abort("spirv-val is not on the PATH; `make test` installs it");
    }
    try {
      try (OutputStream in = process.getOutputStream()) {
        in.write(spirv);
      }
      String complaints = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as("spirv-val: %s", complaints).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private SpirvTools() {}
}
