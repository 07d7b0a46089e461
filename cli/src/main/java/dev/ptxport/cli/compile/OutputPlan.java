package dev.ptxport.cli.compile;

import dev.ptxport.cli.io.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names every output before any is written, so that none replaces an input or another output.
 *
 * @param option the value of {@code -o}
 * @param batch whether the command names a folder or several inputs
 */
record OutputPlan(@Nullable String option, boolean batch, OutputFormat format) {

  List<Job> jobs(List<Source> sources) {
    List<Job> jobs = sources.stream().map(source -> new Job(source, outputOf(source))).toList();
    if (jobs.size() > 1 && jobs.stream().anyMatch(Job::printsOutput)) {
      throw CommandFailure.usage(
          "standard output takes one module, but there are %d; give -o a path, or pick a --unit"
              .formatted(jobs.size()));
    }
    refuseClashes(jobs);
    return jobs;
  }

  private Path outputOf(Source source) {
    Input input = source.input();
    if (option == null) {
      boolean printed = input.isStandardInput() || (!batch && format != OutputFormat.BINARY);
      return printed ? Input.STANDARD_STREAM : derived(input.path(), source);
    }
    if (option.equals("-") || option.equals("/dev/stdout")) {
      return Input.STANDARD_STREAM;
    }
    Path named = Path.of(option);
    if (isDevice(named)) {
      return named;
    }
    if (batch || option.endsWith("/") || Files.isDirectory(named)) {
      Path relative = input.isStandardInput() ? Path.of("stdin") : input.relative();
      return derived(named.resolve(relative), source);
    }
    String name = String.valueOf(named.getFileName());
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    return named.resolveSibling(name.substring(0, dot) + unitSuffix(source) + name.substring(dot));
  }

  /** Only {@code .ptx} is dropped, since a build folder may hold a.ptx, a.fatbin and a.o. */
  private Path derived(Path input, Source source) {
    String stem = String.valueOf(input.getFileName()).replaceFirst("(?i)\\.ptx$", "");
    return input.resolveSibling(stem + unitSuffix(source) + format.extension());
  }

  private static String unitSuffix(Source source) {
    return source.unit().isPresent() ? ".unit" + source.unit().getAsInt() : "";
  }

  private static void refuseClashes(List<Job> jobs) {
    var inputs = new HashSet<Path>();
    jobs.forEach(job -> inputs.add(identity(job.source().input().path())));
    var writers = new HashMap<Path, Source>();
    for (Job job : jobs) {
      if (job.printsOutput() || isDevice(job.output())) {
        continue;
      }
      Path output = identity(job.output());
      if (inputs.contains(output)) {
        throw CommandFailure.usage("the output " + job.output() + " would replace an input");
      }
      Source rival = writers.put(output, job.source());
      if (rival != null) {
        throw CommandFailure.usage(
            "%s and %s would both be written to %s; name the folder that holds them both"
                .formatted(rival.name(), job.source().name(), job.output()));
      }
    }
  }

  /** Such as {@code /dev/null}, which takes any number of outputs. */
  private static boolean isDevice(Path path) {
    return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
  }

  private static Path identity(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException notYetThere) {
      return file.toAbsolutePath().normalize();
    }
  }
}
