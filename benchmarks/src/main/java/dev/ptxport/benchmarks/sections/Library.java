package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;
import static java.util.Objects.requireNonNull;

import dev.ptxport.benchmarks.harness.Effort;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.library.TranslatorBenchmark;
import dev.ptxport.benchmarks.report.Table;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the JMH benchmarks. */
final class Library {
  private Library() {}

  static void measure(Lab lab, Table table) throws RunnerException {
    table.row("Benchmark", "Mean", "Allocated");
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(TranslatorBenchmark.class.getName())
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    if (lab.effort() == Effort.SMOKE) {
      options.warmupIterations(0).measurementIterations(1);
    }
    for (RunResult result : new Runner(options.build()).run()) {
      double allocated =
          requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore();
      table.row(
          "`" + result.getPrimaryResult().getLabel() + "`",
          time(result.getPrimaryResult().getScore() / 1e3),
          size(allocated));
    }
  }
}
