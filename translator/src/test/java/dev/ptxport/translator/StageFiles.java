package dev.ptxport.translator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The PTX files under {@code stages}, which has a folder for each stage of the translator. */
public final class StageFiles {
  static final Path ROOT = Path.of("src/test/resources/stages");

  public static List<Path> all() {
    return Translator.stages().stream().flatMap(stage -> of(stage).stream()).toList();
  }

  static List<Path> of(String stage) {
    try (Stream<Path> files = Files.list(ROOT.resolve(stage))) {
      return files.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private StageFiles() {}
}
