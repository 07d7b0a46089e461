package dev.ptxport.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;

/**
 * The process's surroundings.
 *
 * @param out unlike {@code System.out}, it reports a full disk or a closed pipe
 */
public record Environment(
    InputStream in,
    OutputStream out,
    PrintStream err,
    boolean outIsTerminal,
    boolean errIsTerminal,
    Map<String, String> variables) {

  /** Java cannot tell for each stream whether it is a terminal, so the launcher says. */
  public static Environment ofProcess() {
    return new Environment(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        System.err,
        Boolean.getBoolean("ptxport.stdout.terminal"),
        Boolean.getBoolean("ptxport.stderr.terminal"),
        System.getenv());
  }

  /** An empty variable counts as unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }

  /** Whether standard error obeys ANSI codes. */
  public boolean errIsInteractive() {
    return errIsTerminal && !variable("TERM").equals(Optional.of("dumb"));
  }

  public void print(byte[] bytes) {
    try {
      out.write(bytes);
      out.flush();
    } catch (IOException e) {
      throw CommandFailure.cannot("write to standard output", e);
    }
  }

  public void println(String line) {
    print((line + "\n").getBytes(UTF_8));
  }
}
