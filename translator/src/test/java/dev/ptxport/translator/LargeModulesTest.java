package dev.ptxport.translator;

import static dev.ptxport.translator.Modules.module;
import static dev.ptxport.translator.Modules.repeat;
import static dev.ptxport.translator.Modules.translate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Phase;
import dev.ptxport.translator.api.Translation;
import dev.ptxport.translator.passes.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeModulesTest {
  private static final String STEP =
      """
        ld.global.f32 %f1, [%rd1+OFFSET];
        fma.rn.f32 %f2, %f1, %f2, 0f3F800000;
        mad.lo.s32 %r1, %r1, 1664525, OFFSET;
        setp.lt.s32 %p1, %r1, 0;
        @%p1 st.global.f32 [%rd1+OFFSET], %f2;
      """;
  private static final String REGISTERS =
      ".reg .pred %p<2>; .reg .b32 %r<2>; .reg .f32 %f<3>; .reg .b64 %rd<2>;\n";
  private static final String PROLOGUE =
      "(.param .u64 out) {\n" + REGISTERS + "ld.param.u64 %rd1, [out]; mov.u32 %r1, %tid.x;\n";

  @Test
  void tenMegabytesTranslateInASmallHeap(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path source = Files.write(folder.resolve("large.ptx"), kernels(1250));
    Path output = folder.resolve("output.txt");
    assertThat(Files.size(source)).isGreaterThan(10 << 20);
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            CountKernels.class.getName(),
            source.toString())
        .redirectOutput(output.toFile())
        .redirectErrorStream(true)
        .start()
        .waitFor();
    assertThat(output).content().contains("1250 kernels");
  }

  @Test
  void phisThatGrowWithTheSquareOfAFunctionAreRefused() {
    String exits =
        repeat(
            2500,
            i ->
                "ld.global.u32 a%d, [%%rd1]; setp.eq.u32 %%p1, a%1$d, 7; @%%p1 bra END;\n"
                    .formatted(i));
    String uses = repeat(2500, "st.global.u32 [%%rd1], a%d;\n"::formatted);
    assertRefused(".entry k" + PROLOGUE + ".reg .b32 a<2500>;" + exits + "END:" + uses + "}");
  }

  @Test
  void kernelsThatEachStepAWholeChainOfCallsAreRefused() {
    String chain =
        ".func f0() { call f0; }"
            + repeat(500, i -> ".func f%d() { call f%d; call f%1$d; }".formatted(i + 1, i));
    assertRefused(chain + repeat(500, ".entry k%d() { call f500; }"::formatted));
  }

  private static void assertRefused(String declarations) {
    assertThat(new Translator().translate(module(declarations), Options.DEFAULT).diagnostics())
        .map(Diagnostic::code)
        .containsExactly("unsupported-size");
  }

  @Test
  void aFunctionMayHaveAHundredThousandBlocks() {
    String skips =
        repeat(
            50_000,
            i ->
                "setp.eq.u32 %%p1, %%r1, %d; @%%p1 bra L%1$d; ld.global.u32 %%r1, [%%rd1]; L%1$d:\n"
                    .formatted(i));
    byte[] source = module(".entry k" + PROLOGUE + skips + "st.global.u32 [%rd1], %r1; }");
    assertThat(lines(source, "OpLabel")).isGreaterThan(100_000);
  }

  @Test
  void aLabelMayHaveMoreBranchesThanOnePhiCanList() {
    String exits =
        repeat(
            40_000,
            i ->
                "ld.global.u32 %%r1, [%%rd1+%d]; setp.eq.u32 %%p1, %%r1, 7; @%%p1 bra END;\n"
                    .formatted(4 * i));
    byte[] source =
        module(
            ".entry k"
                + PROLOGUE
                + exits
                + "add.u32 %r1, %r1, 1; END: st.global.u32 [%rd1], %r1; }");
    assertThat(lines(source, "OpPhi")).isEqualTo(4);
  }

  @Test
  void branchesShareAJumpTableThatIsLongerThanOneSwitch() {
    String table = "table: .branchtargets L0" + repeat(19_999, i -> ", L" + (i + 1)) + ";\n";
    String handlers =
        repeat(
            20_000,
            i -> "L%d: ld.global.u32 %%r1, [%%rd1+%d]; brx.idx %%r1, table;\n".formatted(i, 4 * i));
    byte[] source = module(".entry k" + PROLOGUE + table + handlers + "}");
    assertThat(lines(source, "OpSwitch")).isBetween(2L, 3L);
  }

  /** The dominance frontiers of this have hundreds of millions of members. */
  @Test
  void aLadderOfJumpsMayHaveThirtyThousandRungs() {
    String jumps =
        repeat(
            30_000,
            i ->
                "ld.global.u32 %%r1, [%%rd1]; setp.eq.u32 %%p1, %%r1, 7; @%%p1 bra L%d;\n"
                    .formatted(i));
    String rungs = repeat(30_000, i -> "L%d: st.global.u32 [%%rd1], %%r1;\n".formatted(i));
    assertThat(lines(module(".entry k" + PROLOGUE + jumps + rungs + "}"), "OpPhi"))
        .isEqualTo(30_000);
  }

  @Test
  void matrixProductsStayWithinFourTimesTheirSource() {
    String step =
        """
        ldmatrix.sync.aligned.m8n8.x2.shared.b16 {a0, a1}, [%r1+OFFSET];
        mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {c0, c1, c2, c3}, {a0, a1}, {%r1}, {c0, c1, c2, c3};
        """;
    String steps = repeat(1000, i -> step.replace("OFFSET", Integer.toString(16 * i)));
    byte[] source =
        module(
            ".entry k"
                + PROLOGUE
                + ".reg .b32 a<2>; .reg .f32 c<4>;\n"
                + steps
                + "st.global.f32 [%rd1], c0; }");
    assertThat(translate(source, Options.DEFAULT).spirv()).hasSizeLessThan(4 * source.length);
  }

  @Test
  void callsMayNestTwentyThousandDeep() {
    String chain = repeat(20_000, i -> ".func f%d() { call f%d; }\n".formatted(i + 1, i));
    byte[] source = module(".func f0() { trap; }\n" + chain + ".entry k() { call f20000; }");
    assertThat(lines(source, "OpFunctionCall")).isEqualTo(20_001);
  }

  @Test
  void helpersDoNotChangeTheResult() {
    byte[] source = kernels(40);
    Translation.Success alone = translate(source, Options.DEFAULT);
    Executor refusing =
        _ -> {
          throw new RejectedExecutionException();
        };
    Executor neverComing = _ -> {};
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      for (Executor helpers : List.of(threads, threads, threads, refusing, neverComing)) {
        var helped = (Translation.Success) translateWith(helpers, source);
        assertThat(helped.spirv()).isEqualTo(alone.spirv());
        assertThat(helped.reflection()).isEqualTo(alone.reflection());
      }
    }
  }

  @Test
  void anInterruptStopsATranslationUnderWay() {
    byte[] source = kernels(40);
    Executor interrupting = _ -> Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> translateWith(interrupting, source))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).as("the thread is still marked as interrupted").isTrue();
    }
  }

  /** With four helpers, however many processors there are. */
  private static Translation translateWith(Executor helpers, byte[] source) {
    try (var run = new Run(source, Options.DEFAULT, helpers, 4)) {
      return run.translate(Pipeline::optimize, Phase.Listener.NONE);
    }
  }

  /** Of about 9 kB each and of two shapes, with functions, a routine and variables in common. */
  private static byte[] kernels(int count) {
    String steps = repeat(48, i -> STEP.replace("OFFSET", Integer.toString(4 * i)));
    String common =
        """
        .global .u32 total = 1;
        .shared .u32 common;
        .func note() { st.shared.u32 [common], 1; red.global.add.u32 [total], 1; }
        .func meet() { bar.sync 0; }
        """;
    return module(
        common
            + repeat(
                count,
                i ->
                    ".entry k"
                        + i
                        + PROLOGUE
                        + (i % 8 == 0 ? "shfl.sync.up.b32 %r1, %r1, 1, 0, -1;\n" : "call meet;\n")
                        + "ld.global.f32 %f2, [%rd1]; div.rz.f32 %f2, %f2, 3.0; call note;\n"
                        + steps
                        + "}\n"));
  }

  private static long lines(byte[] source, String opcode) {
    String text = Translator.disassemble(translate(source, Options.DEFAULT).spirv());
    return text.lines().filter(line -> line.contains(opcode)).count();
  }

  /** Runs in a JVM of its own. */
  static final class CountKernels {
    public static void main(String[] arguments) throws IOException {
      byte[] source = Files.readAllBytes(Path.of(arguments[0]));
      int kernels = translate(source, Options.DEFAULT).reflection().kernels().size();
      System.out.println(kernels + " kernels");
    }

    private CountKernels() {}
  }
}
