package dev.ptxport.runner.sandbox;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The folders of installed software that a process needs to see. */
final class Installation {
  private static final List<String> LIBRARY_FOLDERS = List.of("lib", "lib64");

  /** Never the whole prefix, whose {@code etc} and others may hold credentials. */
  private static final List<String> CODE_FOLDERS = List.of("lib", "lib64", "bin", "share/pocl");

  private Installation() {}

  /** The folder above the {@code lib} that holds {@code file}, such as a conda environment. */
  static Optional<Path> prefixOf(Path file) {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      if (LIBRARY_FOLDERS.stream().anyMatch(folder::endsWith)) {
        return Optional.ofNullable(folder.getParent());
      }
    }
    return Optional.empty();
  }

  static List<Path> codeFolders(Path prefix) {
    return CODE_FOLDERS.stream().map(prefix::resolve).toList();
  }

  /** The jar or folder that {@code type} was loaded from. */
  static Path classPathEntry(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
