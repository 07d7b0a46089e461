package dev.ptxport.cli.run;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.run.Outcome.Verdict;
import dev.ptxport.runner.json.CaseJson;
import dev.ptxport.runner.model.Case;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Result;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * Runs a case file and judges its result.
 *
 * @param overrides applies the command line's choices to the case's request
 */
record CaseRunner(Backend backend, UnaryOperator<Request> overrides) {

  Outcome run(Path file) throws InterruptedException {
    long start = System.nanoTime();
    Judgement judgement;
    try {
      judgement = judge(CaseJson.read(file));
    } catch (InvalidRequestException e) {
      judgement = new Judgement(Verdict.INVALID, String.valueOf(e.getMessage()), "");
    } catch (IOException e) {
      Object unread = e instanceof FileSystemException named ? named.getFile() : file;
      String message = CommandFailure.cannot("read " + unread, e).getMessage();
      judgement = new Judgement(Verdict.ERROR, message, "");
    } catch (CommandFailure e) {
      judgement = new Judgement(Verdict.ERROR, e.getMessage(), "");
    }
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    return new Outcome(file, judgement.verdict, judgement.detail, judgement.stdout, time);
  }

  private Judgement judge(Case testCase) throws InterruptedException {
    Execution execution;
    try {
      execution = backend.run(overrides.apply(testCase.request()));
    } catch (Rejection rejection) {
      return new Judgement(Verdict.INVALID, rejection.explain(testCase), "");
    }
    Result result = execution.result();
    String device = "on " + execution.device().id();
    List<String> mismatches = testCase.mismatches(result);
    if (!mismatches.isEmpty()) {
      String detail = String.join("\n", mismatches) + "\n" + device;
      return new Judgement(Verdict.FAIL, detail, result.stdout());
    }
    double milliseconds = result.kernelNanos().stream().mapToLong(Long::longValue).sum() / 1e6;
    String detail = String.format(Locale.ROOT, "%.3f ms %s", milliseconds, device);
    return new Judgement(
        Verdict.PASS, expectsNothing(testCase) ? detail + ", unchecked" : detail, result.stdout());
  }

  private static boolean expectsNothing(Case testCase) {
    return testCase.expectations().isEmpty()
        && testCase.expectedStdout() == null
        && testCase.expectedTrap() == null;
  }

  private record Judgement(Verdict verdict, String detail, String stdout) {}
}
