package dev.ptxport.cli.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files that appear whole or not at all. */
public final class OutputFile {
  private OutputFile() {}

  public static void write(Path file, byte[] contents) {
    try {
      if (!Files.exists(file)) {
        replace(file.toAbsolutePath(), contents);
      } else if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), contents);
      } else {
        // Renaming would put a plain file in the place of a pipe or of /dev/null.
        Files.write(file, contents);
      }
    } catch (IOException e) {
      throw CommandFailure.cannot("write " + file, e);
    }
  }

  private static void replace(Path file, byte[] contents) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    // Files.createTempFile would make the output private, whatever the umask.
    long unique = ThreadLocalRandom.current().nextLong();
    Path partial = file.resolveSibling(".ptxport-" + Long.toHexString(unique) + ".tmp");
    partial.toFile().deleteOnExit();
    try {
      Files.write(partial, contents, StandardOpenOption.CREATE_NEW);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
