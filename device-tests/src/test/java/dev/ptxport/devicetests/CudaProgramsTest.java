package dev.ptxport.devicetests;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles the programs under {@code cuda} with nvcc, and runs them as their comments say. */
class CudaProgramsTest {
  @ParameterizedTest(name = "{0} {1}")
  @CsvSource({
    "cub, -arch=sm_75",
    "groups, -arch=sm_80 -G",
    "library, -arch=sm_80",
    "library, -arch=sm_80 -ftz=true",
    "rows, -arch=sm_80",
    "libcu, -arch=sm_80",
    "libcu, -arch=sm_90 -G"
  })
  void passesItsOwnChecks(String program, String flags, @TempDir Path folder) throws IOException {
    Path source = Path.of("src/test/resources/cuda", program + ".cu");
    Path ptx = folder.resolve(program + ".ptx");
    var command = new ArrayList<>(List.of("nvcc", "-ptx", source.toString(), "-o", ptx.toString()));
    command.addAll(Values.words(flags));
    Tool.run(new byte[0], command.toArray(String[]::new));
    List<String> comments =
        Files.readAllLines(source).stream().filter(line -> line.startsWith("//!")).toList();
    Files.write(ptx, comments, APPEND);

    assertThat(CaseFiles.run(ptx, _ -> {})).isEmpty();
  }
}
