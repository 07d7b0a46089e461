package dev.ptxport.cli.compile;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Environment;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.io.Messages;
import dev.ptxport.cli.remote.ServerOption;
import dev.ptxport.containers.TranslationUnit;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compile",
    description = "Translates PTX to SPIR-V, here or through a service's cache.",
    sortOptions = false,
    abbreviateSynopsis = true,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Everything was translated.",
      "1:An input has errors, or cannot be translated.",
      "2:The command line is wrong.",
      "3:A file cannot be read or written, or the server refused the key."
    })
public final class CompileCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description =
          "PTX; a fat binary, object, executable or library with PTX in it; a folder;"
              + " or - for standard input.")
  private List<Path> arguments = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "A file, a folder for many, or - for standard output.")
  private @Nullable String output;

  @Option(
      names = {"-S", "--assembly"},
      description = "Write SPIR-V assembly.")
  private boolean assembly;

  @Option(names = "--reflect", description = "Write the reflection, as JSON.")
  private boolean reflect;

  @Mixin private TranslationOptions translation = new TranslationOptions();

  @Option(
      names = "--unit",
      paramLabel = "N",
      description = "Only this translation unit of a binary, counted from 1.")
  private @Nullable Integer unit;

  @Option(
      names = "--arch",
      paramLabel = "sm_NN",
      description = "From a binary, take no PTX for a later architecture.")
  private @Nullable String architecture;

  @Mixin private ServerOption server = new ServerOption();

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Modules at a time. Default: one for each processor.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--diagnostics", paramLabel = "FORMAT", description = "text (default) or json.")
  private Messages.Format messageFormat = Messages.Format.TEXT;

  @Option(names = "--color", paramLabel = "WHEN", description = "auto (default), always or never.")
  private Messages.Colour colour = Messages.Colour.AUTO;

  private final Environment environment;

  public CompileCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() {
    var messages = new Messages(environment, messageFormat, colour);
    try {
      return compile(messages).code();
    } catch (CommandFailure failure) {
      messages.error(null, failure);
      return failure.exit().code();
    }
  }

  private Exit compile(Messages messages) {
    if (threads < 1) {
      throw CommandFailure.usage("--jobs must be at least 1");
    }
    // An empty path, as from an unset variable, would otherwise stand for the working folder.
    if ("".equals(output) || arguments.contains(Path.of(""))) {
      throw CommandFailure.usage("a path cannot be empty");
    }
    OutputFormat format = format();
    Options options = translation.options();
    Function<byte[], Translation> local = source -> translator().translate(source, options);
    Optional<RemoteTranslator> remote =
        server
            .client(environment)
            .map(client -> new RemoteTranslator(client, options, local, messages));

    Exit exit = Exit.SUCCESS;
    var reader = new SourceReader(environment.in(), messages, unit, newestArchitecture());
    var sources = new ArrayList<Source>();
    for (Input input : Input.expand(arguments)) {
      try {
        sources.addAll(reader.sources(input));
      } catch (CommandFailure failure) {
        messages.error(input.name(), failure);
        exit = exit.worst(failure.exit());
      }
    }

    boolean batch = arguments.size() > 1 || Files.isDirectory(arguments.getFirst());
    List<Job> jobs = new OutputPlan(output, batch, format).jobs(sources);
    if (format == OutputFormat.BINARY
        && environment.outIsTerminal()
        && jobs.stream().anyMatch(Job::printsOutput)) {
      throw CommandFailure.usage("a binary would garble the terminal; use -o FILE, or -S for text");
    }
    Function<byte[], Translation> translate = remote.isPresent() ? remote.get()::translate : local;
    exit = exit.worst(new JobRunner(translate, format, environment, messages).run(jobs, threads));
    remote.ifPresent(used -> messages.summary(used.summary()));
    return exit;
  }

  private @Nullable Integer newestArchitecture() {
    if (architecture == null) {
      return null;
    }
    return TranslationUnit.architectureNumber(architecture)
        .orElseThrow(() -> CommandFailure.usage("--arch takes an architecture such as sm_80"));
  }

  private Translator translator() {
    return threads > 1 ? new Translator(ForkJoinPool.commonPool()) : new Translator();
  }

  private OutputFormat format() {
    if (assembly && reflect) {
      throw CommandFailure.usage("choose one of -S and --reflect");
    }
    return assembly
        ? OutputFormat.ASSEMBLY
        : reflect ? OutputFormat.REFLECTION : OutputFormat.BINARY;
  }
}
