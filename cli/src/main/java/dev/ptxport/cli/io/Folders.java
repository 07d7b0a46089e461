package dev.ptxport.cli.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds a command's inputs in a folder. */
public final class Folders {
  private Folders() {}

  /**
   * The files with one of the lower-case endings, sorted. Hidden and linked subfolders are not
   * entered.
   */
  public static List<Path> search(Path folder, String... endings) {
    try (Stream<Path> entries = Files.list(folder)) {
      var found = new ArrayList<Path>();
      for (Path entry : entries.sorted().toList()) {
        String name = String.valueOf(entry.getFileName()).toLowerCase(Locale.ROOT);
        if (name.startsWith(".")) {
          continue;
        }
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          found.addAll(search(entry, endings));
        } else if (Arrays.stream(endings).anyMatch(name::endsWith) && Files.isRegularFile(entry)) {
          found.add(entry);
        }
      }
      return found;
    } catch (IOException e) {
      throw CommandFailure.cannot("search " + folder, e);
    } catch (UncheckedIOException e) {
      throw CommandFailure.cannot("search " + folder, requireNonNull(e.getCause()));
    }
  }
}
