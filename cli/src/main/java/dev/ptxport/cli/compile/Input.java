package dev.ptxport.cli.compile;

import static java.util.Objects.requireNonNull;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * A file to translate, or standard input.
 *
 * @param relative where its output goes under an output folder
 */
record Input(Path path, Path relative) {
  static final Path STANDARD_STREAM = Path.of("-");

  /** Replaces each folder with the PTX and fat binaries under it. */
  static List<Input> expand(List<Path> arguments) {
    var inputs = new LinkedHashMap<Path, Input>();
    for (Path argument : arguments) {
      for (Input input : expand(argument)) {
        inputs.putIfAbsent(input.path.toAbsolutePath().normalize(), input);
      }
    }
    return List.copyOf(inputs.values());
  }

  private static List<Input> expand(Path argument) {
    if (!Files.isDirectory(argument)) {
      return List.of(new Input(argument, requireNonNull(argument.getFileName())));
    }
    List<Path> files = Folders.search(argument, ".ptx", ".fatbin");
    if (files.isEmpty()) {
      throw CommandFailure.usage(argument + " holds no .ptx or .fatbin file");
    }
    return files.stream().map(file -> new Input(file, argument.relativize(file))).toList();
  }

  boolean isStandardInput() {
    return path.equals(STANDARD_STREAM);
  }

  String name() {
    return isStandardInput() ? "<stdin>" : path.toString();
  }
}
