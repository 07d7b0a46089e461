package dev.ptxport.cli.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds a command's inputs in a folder. */
public final class Folders {
  private Folders() {}

  /** The files under {@code folder} with one of the lower-case endings, sorted; none hidden. */
  public static List<Path> search(Path folder, String... endings) {
    // With a final dot, a folder that is itself a symbolic link is entered too.
    Path start = folder.resolve(".");
    try (Stream<Path> paths = Files.walk(start)) {
      return paths
          .filter(path -> hasEnding(path, endings) && Files.isRegularFile(path))
          .map(path -> path.subpath(start.getNameCount(), path.getNameCount()))
          .filter(relative -> !("/" + relative).contains("/."))
          .sorted()
          .map(folder::resolve)
          .toList();
    } catch (IOException e) {
      throw CommandFailure.cannot("search " + folder, e);
    } catch (UncheckedIOException e) {
      throw CommandFailure.cannot("search " + folder, requireNonNull(e.getCause()));
    }
  }

  private static boolean hasEnding(Path path, String... endings) {
    return Arrays.stream(endings).anyMatch(path.toString().toLowerCase(Locale.ROOT)::endsWith);
  }
}
