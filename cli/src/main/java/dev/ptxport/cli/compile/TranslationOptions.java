package dev.ptxport.cli.compile;

import static java.util.Objects.requireNonNull;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The translator's {@link Options}, as flags. */
final class TranslationOptions {
  @Option(
      names = "--profile",
      paramLabel = "PROFILE",
      description = "What to assume of the device: portable (default) or subgroup32.")
  private Profile profile = Options.DEFAULT.profile();

  @Option(
      names = "--kernels",
      paramLabel = "NAME",
      split = ",",
      description = "Only these kernels, and what they call.")
  private List<String> kernels = new ArrayList<>();

  @Option(
      names = {"-g", "--line-table"},
      description = "Record the PTX line of each instruction.")
  private boolean lineTable;

  @Option(
      names = "--stack-bytes",
      paramLabel = "BYTES",
      description = "Each thread's room for recursion and alloca.")
  private int stackBytes = Options.DEFAULT.stackBytes();

  Options options() {
    try {
      return new Options(profile, kernels, lineTable, stackBytes);
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage(requireNonNull(e.getMessage()));
    }
  }
}
