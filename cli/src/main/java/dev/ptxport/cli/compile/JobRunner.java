package dev.ptxport.cli.compile;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Environment;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.io.Messages;
import dev.ptxport.cli.io.OutputFile;
import dev.ptxport.cli.io.ProgressBar;
import dev.ptxport.translator.api.Translation;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Runs jobs in parallel. One that fails is reported, and stops no other. */
record JobRunner(
    Function<byte[], Translation> translator,
    OutputFormat format,
    Environment environment,
    Messages messages) {

  Exit run(List<Job> jobs, int threads) {
    try (ProgressBar progress = messages.progress(jobs.size());
        ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      List<CompletableFuture<Exit>> outcomes =
          jobs.stream()
              .map(job -> CompletableFuture.supplyAsync(() -> attempt(job, progress), pool))
              .toList();
      return outcomes.stream().map(CompletableFuture::join).reduce(Exit.SUCCESS, Exit::worst);
    }
  }

  private Exit attempt(Job job, ProgressBar progress) {
    CommandFailure failure;
    try {
      return compile(job);
    } catch (CommandFailure e) {
      failure = e;
    } catch (OutOfMemoryError e) {
      failure =
          new CommandFailure(
              Exit.ENVIRONMENT,
              "out-of-memory",
              "out of memory; use fewer --jobs, or a larger -Xmx in PTXPORT_JAVA_OPTIONS");
    } catch (RuntimeException e) {
      var trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      failure = new CommandFailure(Exit.INTERNAL, "internal", "a bug in ptxport: " + trace);
    } finally {
      progress.advance();
    }
    messages.error(job.source().name(), failure);
    return failure.exit();
  }

  private Exit compile(Job job) {
    byte[] ptx = job.source().ptx().get();
    Translation translation = translator.apply(ptx);
    messages.diagnostics(job.source().name(), ptx, translation.diagnostics());
    if (!(translation instanceof Translation.Success success)) {
      return Exit.REJECTED;
    }
    if (job.printsOutput()) {
      environment.print(format.render(success));
    } else {
      OutputFile.write(job.output(), format.render(success));
    }
    return Exit.SUCCESS;
  }
}
