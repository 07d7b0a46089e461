package dev.ptxport.runner.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request with its right answer.
 *
 * @param ptx the file that the request's source came from
 * @param tier a label to filter by
 * @param expectedStdout all that the kernels print, if that is checked
 * @param expectedTrap a part of the message, if the execution must trap
 */
public record Case(
    Path ptx,
    Request request,
    @Nullable String tier,
    List<Expectation> expectations,
    @Nullable String expectedStdout,
    @Nullable String expectedTrap) {

  /** Each way in which {@code result} is not the right answer; none if the case passes. */
  public List<String> mismatches(Result result) {
    String outcome =
        result.message() == null
            ? result.status().toString()
            : result.status() + ": " + result.message();
    if (expectedTrap == null && result.status() != Status.SUCCEEDED) {
      return List.of(outcome);
    }
    if (expectedTrap != null
        && (result.status() != Status.TRAPPED || !outcome.contains(expectedTrap))) {
      return List.of("expected a trap with `%s`, but it %s".formatted(expectedTrap, outcome));
    }
    var mismatches = new ArrayList<String>();
    for (Expectation expectation : expectations) {
      expectation.mismatch(result.bytes(expectation.buffer())).ifPresent(mismatches::add);
    }
    if (expectedStdout != null && !expectedStdout.equals(result.stdout())) {
      mismatches.add("stdout is\n%s\nexpected\n%s".formatted(result.stdout(), expectedStdout));
    }
    return List.copyOf(mismatches);
  }
}
