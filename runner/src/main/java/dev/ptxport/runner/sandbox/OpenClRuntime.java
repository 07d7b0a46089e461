package dev.ptxport.runner.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One installed OpenCL implementation: an {@code .icd} file and the library that it names. */
record OpenClRuntime(Path icdFile, Path library) {
  private static final String DEFAULT_VENDORS = "/etc/OpenCL/vendors";

  static Path vendors(SandboxSettings settings) {
    String configured = settings.environment().getOrDefault("OCL_ICD_VENDORS", "");
    return Path.of(configured.isEmpty() ? DEFAULT_VENDORS : configured).toAbsolutePath();
  }

  /** {@code vendors} is a folder of {@code .icd} files, or one of them. */
  static List<OpenClRuntime> findAll(Path vendors) throws IOException {
    if (!Files.exists(vendors)) {
      return List.of();
    }
    var runtimes = new ArrayList<OpenClRuntime>();
    try (Stream<Path> files =
        Files.isDirectory(vendors) ? Files.list(vendors) : Stream.of(vendors)) {
      for (Path file :
          files
              .filter(each -> each.toString().endsWith(".icd") && Files.exists(each))
              .sorted()
              .toList()) {
        runtimes.add(new OpenClRuntime(file.toRealPath(), Path.of(Files.readString(file).strip())));
      }
    }
    return List.copyOf(runtimes);
  }

  /** What the sandbox must show besides the system's libraries. */
  List<Path> files() {
    var files = new ArrayList<>(List.of(icdFile));
    if (library.isAbsolute()) {
      files.addAll(
          Installation.prefixOf(library)
              .map(Installation::codeFolders)
              .orElse(List.of(library.resolveSibling(""))));
    }
    return files;
  }

  /**
   * The libraries of the runtime's own prefix. They go first, since a conda runtime needs its ICD
   * loader and a newer C++ library than the system's.
   */
  Optional<Path> libraryFolder() {
    return Installation.prefixOf(library).map(prefix -> prefix.resolve("lib"));
  }
}
