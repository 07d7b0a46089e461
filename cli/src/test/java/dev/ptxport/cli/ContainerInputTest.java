package dev.ptxport.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerInputTest {
  private static final Path FIXTURES =
      Path.of("../containers/src/test/resources/dev/ptxport/containers/ContainerFuzzTestInputs");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"plain.fatbin", "lz4.fatbin", "zstd.fatbin", "scale.o"})
  void translatesTheOneUnitOfAFileOrAPipe(String name) throws IOException {
    Path file = FIXTURES.resolve(name);
    var piped = Invocation.with(Map.of(), Files.readAllBytes(file), false, "compile", "-S", "-");

    assertThat(Invocation.of("compile", "-S", file).exits(0).text())
        .contains("\"scale\"")
        .isEqualTo(piped.text());
  }

  @Test
  void writesOneFileForEachUnit() {
    Path library = FIXTURES.resolve("shared.so");

    Invocation.of("compile", "-S", library, "-o", folder).exits(0);
    Invocation.of("compile", "-S", library, "-o", folder.resolve("k.txt")).exits(0);

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "shared.so.unit1.spvasm", "shared.so.unit2.spvasm", "k.unit1.txt", "k.unit2.txt");
    assertThat(folder.resolve("k.unit1.txt")).content().contains("\"scale\"");
    assertThat(folder.resolve("k.unit2.txt"))
        .content()
        .contains("\"fill\"")
        .isEqualTo(Invocation.of("compile", "-S", "--unit=2", library).text());
  }

  @Test
  void saysHowToBuildWithPtx() {
    var none = Invocation.of("compile", FIXTURES.resolve("machine-code.o"), "-o", folder);
    var some = Invocation.of("compile", FIXTURES.resolve("mixed.so"), "-o", folder);

    assertThat(none.exits(1).err()).contains("error: ", "only machine code", "code=compute_80");
    assertThat(some.exits(0).err()).contains("warning: no output for 1 of 2", "code=compute_80");
    assertThat(folder.toFile().list()).containsExactly("mixed.so.spv");
  }

  @Test
  void namesTheChoicesWhenASelectorMisses() {
    Path file = FIXTURES.resolve("zstd.fatbin");

    assertThat(Invocation.of("compile", "-S", "--arch=sm_70", file).exits(1).err())
        .contains("only for sm_75");
    assertThat(Invocation.of("compile", "-S", "--unit=2", file).exits(2).err())
        .contains("from 1 to 1");
  }
}
