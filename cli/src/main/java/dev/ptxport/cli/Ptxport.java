package dev.ptxport.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ptxport.cli.compile.CompileCommand;
import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Environment;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.io.Messages;
import dev.ptxport.cli.run.DevicesCommand;
import dev.ptxport.cli.run.RunCommand;
import dev.ptxport.translator.Translator;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
    name = "ptxport",
    description = "Translates NVIDIA PTX to OpenCL SPIR-V.",
    versionProvider = Ptxport.Version.class)
public final class Ptxport {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version, and the translator's fingerprint.")
  boolean version;

  private Ptxport() {}

  public static void main(String[] args) {
    int status = execute(Environment.ofProcess(), args);
    // A server's own threads keep the process alive after its command has returned.
    if (status != Exit.SUCCESS.code()) {
      System.exit(status);
    }
  }

  public static int execute(Environment environment, String... args) {
    var commands = new CommandLine(new Ptxport());
    // Reflection on a subcommand is much of the start-up time, so the others are left out.
    Map<String, Supplier<Object>> subcommands = subcommands(environment);
    if (args.length > 0 && subcommands.containsKey(args[0]) && !args[0].equals("completion")) {
      subcommands.keySet().retainAll(List.of(args[0]));
    }
    subcommands.values().forEach(subcommand -> commands.addSubcommand(subcommand.get()));
    return commands
        .setOut(new PrintWriter(environment.out(), true, UTF_8))
        .setErr(new PrintWriter(environment.err(), true, UTF_8))
        .setInterpolateVariables(false)
        .setUsageHelpWidth(100)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((mistake, _) -> explain(mistake))
        .setExecutionExceptionHandler((failure, command, _) -> report(failure, command.getErr()))
        .execute(args);
  }

  private static Map<String, Supplier<Object>> subcommands(Environment environment) {
    var all = new LinkedHashMap<String, Supplier<Object>>();
    all.put("compile", () -> new CompileCommand(environment));
    all.put("run", () -> new RunCommand(environment));
    all.put("devices", () -> new DevicesCommand(environment));
    all.put("serve", () -> ServerCommand.parser(new ServerCommand.Serve()));
    all.put("worker", () -> ServerCommand.parser(new ServerCommand.Worker()));
    all.put("completion", CompletionCommand::new);
    return all;
  }

  private static int explain(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    if (command.getParent() == null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(err);
    } else {
      err.println("ptxport: error: " + mistake.getMessage());
      CommandLine.UnmatchedArgumentException.printSuggestions(mistake, err);
      err.println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
    }
    return Exit.USAGE.code();
  }

  private static int report(Exception failure, PrintWriter err) {
    if (failure instanceof CommandFailure known) {
      err.println("ptxport: error: " + Messages.printable(known.getMessage()));
      return known.exit().code();
    }
    err.println("ptxport: internal error:");
    failure.printStackTrace(err);
    return Exit.INTERNAL.code();
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Ptxport.class.getPackage().getImplementationVersion();
      return new String[] {
        "ptxport " + requireNonNullElse(version, "unpackaged"),
        "translator " + Translator.fingerprint()
      };
    }
  }
}
