package dev.ptxport.translator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.sun.management.ThreadMXBean;
import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as users really save them, and input past the limits. Each char here is one byte. */
class InputTest {
  private static final String HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n";
  private static final String CLEAN =
      HEADER
          + """
          .file 1 "NAME.cu"
          // NOTE
          .visible .entry k(.param .u64 out) /* NOTE */
          {
            .reg .b64 %rd<2>;
            ld.param.u64 %rd1, [out];
            st.global.u32 [%rd1], 7;
          }
          """;
  private static final long LITTLE_MEMORY = 16 << 20;

  static Stream<Arguments> savings() {
    return Stream.of(
        saving("CRLF", text -> text.replace("\n", "\r\n")),
        saving("CR", text -> text.replace("\n", "\r")),
        saving("byte-order mark", text -> "\u00ef\u00bb\u00bf" + text),
        saving("trailing NUL", text -> text + "\0"),
        saving("NUL after a comment", text -> text + "// end\0"),
        saving("no last newline", String::stripTrailing),
        saving(
            "Latin-1 and stray bytes",
            text -> text.replaceAll("NOTE|NAME", "Gr\u00f6\u00dfe \u00ff\u0080")),
        saving("long comment", text -> text.replace("NOTE", "x".repeat(2 << 20))),
        saving("long line", text -> text.replace("7;", "7;" + " ".repeat(2 << 20))));
  }

  @ParameterizedTest
  @MethodSource("savings")
  void aFileGivesTheCleanFilesResult(UnaryOperator<String> save) {
    assertThat(spirv(save.apply(CLEAN))).isEqualTo(spirv(CLEAN));

    String broken = CLEAN.replace("[out]", "[otu]");
    assertThat(diagnostics(save.apply(broken))).isNotEmpty().isEqualTo(diagnostics(broken));
  }

  static Stream<Arguments> foreignInputs() {
    return Stream.of(
        argumentSet("empty", "", "not-ptx", "empty"),
        argumentSet("blank", " \r\n\0", "not-ptx", "empty"),
        argumentSet(
            "CUDA", "__global__ void k(Job job) { *job.target = 1; }", "not-ptx", "CUDA source"),
        argumentSet(
            "CUDA with a header", "#include <cstdio>\nint main() {}", "not-ptx", "CUDA source"),
        argumentSet("cubin", "\177ELF\2\1\1\63\7\0\0\0.version", "not-ptx", "cubin"),
        argumentSet("UTF-16", new String(CLEAN.getBytes(UTF_16), ISO_8859_1), "not-ptx", "UTF-16"),
        argumentSet(
            "UTF-16LE", new String(CLEAN.getBytes(UTF_16LE), ISO_8859_1), "not-ptx", "UTF-16"),
        argumentSet(
            "UTF-16BE", new String(CLEAN.getBytes(UTF_16BE), ISO_8859_1), "not-ptx", "UTF-16"),
        argumentSet("#define", "#define N 4\n" + CLEAN, "preprocessor", "C preprocessor"));
  }

  @ParameterizedTest
  @MethodSource("foreignInputs")
  void otherInputGetsItsCauseNamed(String source, String code, String cause) {
    assertThat(diagnostics(source))
        .singleElement()
        .satisfies(diagnostic -> {
          assertThat(diagnostic.code()).isEqualTo(code);
          assertThat(diagnostic.message()).contains(cause);
          assertThat(diagnostic.help()).isNotBlank();
        });
  }

  @Test
  void unusedRegistersCostNothing() {
    String source = CLEAN.replace("<2>", "<2000000000>").replace("%rd1", "%rd1999999999");
    assertThat(inLittleMemory(source))
        .isInstanceOfSatisfying(
            Translation.Success.class,
            success -> assertThat(success.spirv()).isEqualTo(spirv(CLEAN)));
  }

  @Test
  void aHugeGlobalArrayIsOnlyASize() {
    String source =
        HEADER
            + ".visible .global .b8 huge[4294967296] = {1};\n"
            + kernel("st.global.u8 [huge+4294967295], 1;");
    assertThat(inLittleMemory(source))
        .isInstanceOfSatisfying(
            Translation.Success.class,
            success -> assertThat(success.reflection().requires().dataBytes()).isEqualTo(1L << 32));
  }

  static Stream<Arguments> oversizedInputs() {
    String store = " .b8 huge[4294967296]; .reg .b64 a; ld.param.u64 a, [out]; ";
    return Stream.of(
        argumentSet("shared array", kernel(".shared" + store + "st.shared.u8 huge[a], 1;")),
        argumentSet("local array", kernel(".local" + store + "st.volatile.local.u8 huge[a], 1;")),
        argumentSet("global array", ".global .b64 huge[1 << 20][1 << 20];"),
        argumentSet("sparse table", ".global .b8 huge[2][4294967296] = {{1}, {1}};"),
        argumentSet("label range", kernel("list: .branchtargets L<2000000000>;")));
  }

  @ParameterizedTest
  @MethodSource("oversizedInputs")
  void aSizePastALimitIsRefusedAtOnce(String declarations) {
    assertThat(inLittleMemory(HEADER + declarations).diagnostics())
        .map(Diagnostic::code)
        .containsExactly("unsupported-size");
  }

  @Test
  void aSourcePastTheLimitIsRefusedUnread() {
    assertThat(
            new Translator()
                .translate(new byte[Translator.MAX_SOURCE_BYTES + 1], Options.DEFAULT)
                .diagnostics())
        .map(Diagnostic::code)
        .containsExactly("unsupported-size");
  }

  static Stream<Arguments> nestings() {
    return Stream.of(
        nesting("blocks", depth -> kernel("{".repeat(depth) + "}".repeat(depth))),
        nesting(
            "parentheses",
            depth -> ".global .u32 n = " + "(".repeat(depth) + "1" + ")".repeat(depth) + ";"),
        nesting("signs", depth -> ".global .u32 n = " + "-".repeat(depth) + "1;"),
        nesting("conditions", depth -> ".global .u32 n = " + "0 ? 1 : ".repeat(depth) + "1;"),
        nesting(
            "initial values",
            depth ->
                ".global .u32 n"
                    + "[1]".repeat(depth)
                    + " = "
                    + "{".repeat(depth)
                    + "1"
                    + "}".repeat(depth)
                    + ";"));
  }

  @ParameterizedTest
  @MethodSource("nestings")
  void nestingHasALimit(IntFunction<String> nested) {
    assertThat(diagnostics(HEADER + nested.apply(400))).isEmpty();
    assertThat(diagnostics(HEADER + nested.apply(100_000)))
        .map(Diagnostic::code)
        .containsExactly("unsupported-size");
  }

  static Stream<Arguments> chains() {
    String start =
        ".reg .b32 r; .reg .b64 a; .reg .pred p; ld.param.u64 a, [out]; ld.u32 r, [a]; setp.eq.u32 p, r, 0;";
    String end = "st.u32 [a], r;";
    return Stream.of(
        argumentSet("a sum", ".global .u32 n = 1" + "+1".repeat(20_000) + ";"),
        argumentSet(
            "guarded updates",
            kernel(start + "@p xor.b32 r, r, 5; mul.lo.u32 r, r, r;".repeat(20_000) + end)),
        argumentSet(
            "branches",
            kernel(
                start
                    + each(
                        20_000,
                        i -> "@p bra L%d; add.u32 r, r, %<d; st.u32 [a], r; L%<d:".formatted(i))
                    + end)),
        argumentSet(
            "guarded loads",
            kernel(
                start
                    + ".reg .b32 x<5000>;"
                    + each(5_000, i -> "@p ld.u32 x" + i + ", [a];")
                    + each(5_000, i -> "add.u32 r, r, x" + i + ";")
                    + end)),
        argumentSet(
            "nested loops",
            kernel(
                start
                    + each(2_000, i -> "L" + i + ": add.u32 r, r, 1;")
                    + each(2_000, i -> "setp.lt.u32 p, r, %d; @p bra L%d;".formatted(i, 1_999 - i))
                    + end)),
        argumentSet(
            "calls",
            ".func f0() { trap; }"
                + each(20_000, i -> ".func f%d() { call f%d; }".formatted(i + 1, i))
                + kernel("call f20000;")));
  }

  @ParameterizedTest
  @MethodSource("chains")
  void aLongChainNeedsNoDeepStack(String declarations) {
    assertThat(diagnostics(HEADER + declarations)).isEmpty();
  }

  private static Arguments saving(String name, UnaryOperator<String> save) {
    return argumentSet(name, save);
  }

  private static Arguments nesting(String name, IntFunction<String> nested) {
    return argumentSet(name, nested);
  }

  private static String each(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(joining("\n"));
  }

  private static String kernel(String body) {
    return ".entry k(.param .u64 out) {" + body + "}";
  }

  private static Translation inLittleMemory(String source) {
    // The first translation fills the instruction table and the parser's caches.
    translate(CLEAN);
    var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = thread.getCurrentThreadAllocatedBytes();
    Translation translation = translate(source);
    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(LITTLE_MEMORY);
    return translation;
  }

  private static byte[] spirv(String source) {
    Translation translation = translate(source);
    assertThat(translation.diagnostics()).isEmpty();
    return ((Translation.Success) translation).spirv();
  }

  private static List<Diagnostic> diagnostics(String source) {
    return translate(source).diagnostics();
  }

  private static Translation translate(String source) {
    return new Translator().translate(source.getBytes(ISO_8859_1), Options.DEFAULT);
  }
}
