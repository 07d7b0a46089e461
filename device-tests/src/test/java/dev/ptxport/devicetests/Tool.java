package dev.ptxport.devicetests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Assumptions;

/** Runs the outside programs that judge or build things for tests. */
public final class Tool {
  public record Outcome(int status, String output) {}

  private Tool() {}

  /** Returns all that the program printed. Fails the test if it fails, and skips it if missing. */
  public static String run(byte[] input, String... command) {
    Outcome outcome = attempt(input, command);
    if (outcome.status() != 0) {
      throw new AssertionError(command[0] + ": " + outcome.output());
    }
    return outcome.output();
  }

  /** Like {@link #run}, for a program that may fail. */
  public static Outcome attempt(byte[] input, String... command) {
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      return Assumptions.abort(command[0] + " is not on the PATH: " + e.getMessage());
    }
    try {
      try (OutputStream in = process.getOutputStream()) {
        in.write(input);
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Outcome(process.onExit().join().exitValue(), output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
