package dev.ptxport.cli;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.service.PtxportApplication;
import dev.ptxport.service.execution.WorkerApplication;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A command that starts a Spring application and hands it the settings on its command line. */
abstract class ServerCommand implements Callable<Integer> {
  private static final Pattern SETTING =
      Pattern.compile("--(debug|trace)(=\\w+)?|--[^=]+\\.[^=]+(=.*)?", Pattern.DOTALL);

  @Parameters(
      paramLabel = "--SETTING=VALUE",
      description = "Such as --server.port=9000. See docs/configuration.md.")
  private List<String> settings = new ArrayList<>();

  static CommandLine parser(ServerCommand command) {
    return new CommandLine(command).setUnmatchedOptionsArePositionalParams(true);
  }

  abstract SpringApplication application();

  @Override
  public Integer call() {
    for (String setting : settings) {
      // Spring would pass over `9000` or `--port=9000` in silence. The value may be a secret.
      if (!SETTING.matcher(setting).matches()) {
        throw CommandFailure.usage(
            "argument %d is no setting; they look like --server.port=9000"
                .formatted(settings.indexOf(setting) + 1));
      }
    }
    SpringApplication application = application();
    try {
      application.run(settings.toArray(String[]::new));
      return Exit.SUCCESS.code();
    } catch (RuntimeException alreadyLogged) {
      return Exit.ENVIRONMENT.code();
    }
  }

  @Command(name = "serve", description = "Starts the HTTP service and the playground.")
  static final class Serve extends ServerCommand {
    @Override
    SpringApplication application() {
      return new SpringApplication(PtxportApplication.class);
    }
  }

  @Command(name = "worker", description = "Starts a node that runs the fleet's queued kernels.")
  static final class Worker extends ServerCommand {
    @Override
    SpringApplication application() {
      return WorkerApplication.create();
    }
  }
}
