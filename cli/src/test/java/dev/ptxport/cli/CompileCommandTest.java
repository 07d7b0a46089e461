package dev.ptxport.cli;

import static dev.ptxport.cli.Invocation.BROKEN;
import static dev.ptxport.cli.Invocation.EXAMPLES;
import static dev.ptxport.cli.Invocation.SAXPY;
import static dev.ptxport.cli.Invocation.spirvOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.Translator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CompileCommandTest {
  private static final Path REDUCTION = EXAMPLES.resolve("reduction.ptx");

  @TempDir Path folder;

  @Test
  void writesTheBinaryBesideItsInputOrWhereTold() throws IOException {
    Path input = Files.copy(SAXPY, folder.resolve("a.ptx"));

    assertThat(Invocation.of("compile", input).exits(0).err()).isEmpty();
    Invocation.of("compile", input, "-o", folder.resolve("new/b.spv")).exits(0);

    assertThat(files()).containsExactly("a.ptx", "a.spv", "new/b.spv");
    assertThat(folder.resolve("a.spv")).hasBinaryContent(spirvOf(SAXPY));
    assertThat(folder.resolve("new/b.spv")).hasBinaryContent(spirvOf(SAXPY));
    assertThat(Files.getPosixFilePermissions(folder.resolve("a.spv")))
        .isEqualTo(Files.getPosixFilePermissions(Files.createFile(folder.resolve("ordinary"))));
  }

  @Test
  void worksInAPipe() throws IOException {
    var piped = Invocation.with(Map.of(), Files.readAllBytes(SAXPY), false, "compile", "-");

    assertThat(piped.exits(0).out()).isEqualTo(spirvOf(SAXPY));
  }

  @Test
  void printsAssemblyAndReflection() throws IOException {
    assertThat(Invocation.of("compile", "-S", SAXPY).exits(0).text())
        .isEqualTo(Translator.disassemble(spirvOf(SAXPY)));
    assertThat(Invocation.of("compile", "-S", "-g", SAXPY).exits(0).text()).contains("OpLine");

    JsonNode kernel = json(Invocation.of("compile", "--reflect", SAXPY).text()).at("/kernels/0");
    assertThat(kernel.path("name").asString()).isEqualTo("saxpy");
    assertThat(kernel.path("parameters").findValuesAsString("size"))
        .containsExactly("4", "4", "8", "8");
  }

  @Test
  void mirrorsAFolderAndCarriesOnPastABadFile() throws IOException {
    Files.createDirectories(folder.resolve("in/deep"));
    Files.createDirectories(folder.resolve("in/.hidden"));
    Files.copy(SAXPY, folder.resolve("in/a.ptx"));
    Files.copy(SAXPY, folder.resolve("in/.hidden/a.ptx"));
    Files.copy(REDUCTION, folder.resolve("in/deep/a.PTX"));
    Files.writeString(folder.resolve("in/bad.ptx"), BROKEN);
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("in"));

    var run = Invocation.of("compile", link, "-o", folder.resolve("out")).exits(1);

    assertThat(run.err()).startsWith(link.resolve("bad.ptx") + ":5:11: error: ");
    assertThat(files())
        .filteredOn(name -> name.startsWith("out/"))
        .containsExactly("out/a.spv", "out/deep/a.spv");
    assertThat(folder.resolve("out/deep/a.spv")).hasBinaryContent(spirvOf(REDUCTION));
  }

  @Test
  void leavesAnEarlierOutputAloneOnFailure() throws IOException {
    Path output = Files.writeString(folder.resolve("bad.spv"), "earlier");

    Invocation.of("compile", Files.writeString(folder.resolve("bad.ptx"), BROKEN)).exits(1);

    assertThat(output).hasContent("earlier");
    assertThat(files()).containsExactly("bad.ptx", "bad.spv");
  }

  @Test
  void writesThroughALinkAndIntoAPipe() throws Exception {
    Path target = Files.writeString(folder.resolve("target"), "earlier");
    Path link = Files.createSymbolicLink(folder.resolve("link"), target);
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Process reader = new ProcessBuilder("cat", pipe.toString()).start();

    Invocation.of("compile", SAXPY, "-o", link).exits(0);
    Invocation.of("compile", SAXPY, "-o", pipe).exits(0);

    assertThat(link).isSymbolicLink();
    assertThat(target).hasBinaryContent(spirvOf(SAXPY));
    assertThat(Files.isRegularFile(pipe)).isFalse();
    assertThat(reader.getInputStream()).hasBinaryContent(spirvOf(SAXPY));
  }

  @Test
  void refusesOutputsThatWouldDestroySomething() throws IOException {
    Path input = Files.copy(SAXPY, folder.resolve("saxpy.ptx"));

    assertThat(Invocation.of("compile", input, "-o", input).exits(2).err())
        .contains("would replace an input");
    assertThat(Invocation.of("compile", input, SAXPY, "-o", folder).exits(2).err())
        .contains("would both be written to");
    assertThat(Invocation.of("compile", input, SAXPY, "-o", "-").exits(2).err())
        .contains("standard output takes one module");
    assertThat(files()).containsExactly("saxpy.ptx");
    assertThat(input).hasSameBinaryContentAs(SAXPY);
  }

  @Test
  void reportsEverythingAsJsonOnRequest() throws IOException {
    Path bad = Files.writeString(folder.resolve("bad.ptx"), BROKEN);
    Path absent = folder.resolve("absent.ptx");

    var run = Invocation.of("compile", "--diagnostics=json", absent, bad).exits(3);

    List<JsonNode> lines = run.err().lines().map(CompileCommandTest::json).toList();
    assertThat(lines)
        .extracting(line -> line.path("file").asString())
        .containsExactly(absent.toString(), bad.toString());
    assertThat(lines.get(0).path("message").asString()).endsWith("No such file or directory");
    assertThat(lines.get(1).path("line").asInt()).isEqualTo(5);
    assertThat(lines.get(1).path("severity").asString()).isEqualTo("error");
  }

  @Test
  void drawsColoursAndProgressOnlyOnATerminal() throws IOException {
    Path bad = Files.writeString(folder.resolve("bad.ptx"), BROKEN);
    Object[] args = {"compile", bad, SAXPY, "-o", folder};

    assertThat(Invocation.of(args).err()).doesNotContain("\u001b", "\r");
    assertThat(Invocation.with(Map.of(), new byte[0], true, args).err())
        .contains("\u001b[1;31merror", " 0/2", " 2/2")
        .endsWith("\r\u001b[K");
    assertThat(Invocation.with(Map.of("NO_COLOR", "1"), new byte[0], true, args).err())
        .doesNotContain("\u001b[1;31m");
  }

  @Test
  void keepsABinaryOffTheTerminal() {
    var run = Invocation.with(Map.of(), new byte[0], true, "compile", SAXPY, "-o", "-");

    assertThat(run.exits(2).out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "--profile=fast, portable",
    "--stack-bytes=-1, stackBytes",
    "--jobs=0, at least 1",
    "--arch=new, sm_80",
    "--unit=2, only unit is 1",
    "--server=ftp://127.0.0.1, must be a URL",
    "--server=localhost:69999, must be a URL",
    "'', cannot be empty",
    "--reflekt, --reflect"
  })
  void namesAMistakeInTheCommandLine(String option, String hint) {
    assertThat(Invocation.of("compile", option, SAXPY, "-o", folder).exits(2).err())
        .containsIgnoringCase(hint);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> folder.relativize(path).toString())
          .sorted()
          .toList();
    }
  }

  private static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text);
  }
}
