package dev.ptxport.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The C program on the ABI's page launches kernels with nothing but their reflection. */
class AbiHostIT {
  private static final Path TOOLS = Path.of("../.tools/env").toAbsolutePath();

  /** Reads an initialised variable, and lets only the first warp take the instruction given. */
  private static final String KERNEL =
      """
      .version 8.0
      .target sm_70
      .address_size 64
      .global .u32 base = 1000;
      .entry k(.param .u64 out) {
        .reg .u32 thread, index, value;
        .reg .u64 address;
        .reg .pred later;
        mov.u32 thread, %tid.x;
        mov.u32 index, %ctaid.x;
        mad.lo.u32 index, index, 64, thread;
        ld.global.u32 value, [base];
        add.u32 value, value, index;
        setp.ge.u32 later, thread, 32;
        @later bra store;
        INSTRUCTION;
      store:
        ld.param.u64 address, [out];
        mad.wide.u32 address, index, 4, address;
        st.global.u32 [address], value;
        ret;
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void compileTheHost() throws IOException {
    Matcher program =
        Pattern.compile("(?s)```c\n(.*?)```").matcher(Files.readString(Path.of("../docs/abi.md")));
    assertThat(program.find()).isTrue();
    Files.writeString(folder.resolve("host.c"), program.group(1));
    String lib = TOOLS.resolve("lib").toString();
    run(
        new ProcessBuilder(
            "cc",
            "-Wall",
            "-Werror",
            "host.c",
            "-o",
            "host",
            "-I" + TOOLS.resolve("include"),
            "-L" + lib,
            "-Wl,-rpath," + lib,
            "-lOpenCL",
            "-ljansson"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"xor.b32 value, value, 1", "shfl.sync.bfly.b32 value, value, 1, 31, -1"})
  void launchesOnBothRuntimes(String swapNeighbours) throws IOException {
    Files.writeString(folder.resolve("kernel.ptx"), KERNEL.replace("INSTRUCTION", swapNeighbours));
    run(new ProcessBuilder(Node.COMMAND.toString(), "compile", "kernel.ptx", "-o", "kernel.spv"));
    run(
        new ProcessBuilder(
            Node.COMMAND.toString(), "compile", "kernel.ptx", "--reflect", "-o", "kernel.json"));
    List<String> expected =
        IntStream.range(0, 128)
            .mapToObj(i -> Integer.toString(1000 + (i % 64 < 32 ? i ^ 1 : i)))
            .toList();

    for (String runtime : List.of("intel-ocl-cpu.icd", "pocl.icd")) {
      var host = new ProcessBuilder("./host", "kernel.spv", "kernel.json");
      host.environment().merge("OCL_ICD_VENDORS", runtime, (vendors, file) -> vendors + "/" + file);
      host.environment().put("POCL_CACHE_DIR", folder.toString());

      assertThat(run(host).lines()).as(runtime).isEqualTo(expected);
    }
  }

  private static String run(ProcessBuilder command) throws IOException {
    Process process = command.directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue())
        .as("%s: %s", command.command(), output)
        .isZero();
    return output;
  }
}
