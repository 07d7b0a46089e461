package dev.ptxport.cli.run;

import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.io.Messages;
import java.nio.file.Path;
import java.time.Duration;

/**
 * What came of one case.
 *
 * @param detail for a pass, where and how fast it ran; otherwise, all that is wrong
 * @param stdout what its kernels printed
 */
record Outcome(Path file, Verdict verdict, String detail, String stdout, Duration time) {
  enum Verdict {
    PASS(Exit.SUCCESS),
    /** It ran, and the answer is wrong. */
    FAIL(Exit.REJECTED),
    /** The case is malformed, or does not translate. */
    INVALID(Exit.REJECTED),
    /** A file or the server could not be used. */
    ERROR(Exit.ENVIRONMENT);

    private final Exit exit;

    Verdict(Exit exit) {
      this.exit = exit;
    }

    Exit exit() {
      return exit;
    }
  }

  String report() {
    String heading = "%-7s %s".formatted(verdict, file);
    String text =
        verdict == Verdict.PASS
            ? heading + "  " + detail + "\n"
            : heading + "\n" + detail.indent(8);
    return Messages.printable(text + stdout.indent(8));
  }
}
