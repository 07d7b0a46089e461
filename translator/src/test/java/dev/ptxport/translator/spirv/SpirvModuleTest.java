package dev.ptxport.translator.spirv;

import static dev.ptxport.translator.Modules.module;
import static dev.ptxport.translator.Modules.translate;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.SpirvTools;
import dev.ptxport.translator.StageFiles;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.api.Translation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SpirvModuleTest {
  /** What a module must hold to have a use for a capability. */
  private static final Map<String, String> USES =
      Map.ofEntries(
          Map.entry("Addresses", "Physical64"),
          Map.entry("Kernel", "OpMemoryModel Physical64 OpenCL"),
          Map.entry("Linkage", "LinkageAttributes"),
          Map.entry("Int8", "OpTypeInt 8"),
          Map.entry("Int16", "OpTypeInt 16"),
          Map.entry("Int64", "OpTypeInt 64"),
          Map.entry("Float64", "OpTypeFloat 64"),
          Map.entry("Int64Atomics", "(?s)(%\\d+) = OpTypeInt 64.*OpAtomic\\w+ \\1 "),
          Map.entry("GenericPointer", "OpTypePointer Generic"),
          Map.entry("SubgroupDispatch", "SubgroupSize"),
          Map.entry("GroupNonUniform", "OpGroupNonUniform|BuiltIn Subgroup"),
          Map.entry("GroupNonUniformArithmetic", "OpGroupNonUniformUMin"),
          Map.entry("GroupNonUniformBallot", "OpGroupNonUniform(Ballot|Broadcast)"),
          Map.entry("GroupNonUniformShuffle", "OpGroupNonUniformShuffle"));

  static Stream<Arguments> modules() {
    Options other = Options.DEFAULT.withProfile(Profile.SUBGROUP32).withLineTable(true);
    return StageFiles.all().stream()
        .flatMap(file -> Stream.of(Arguments.of(file, Options.DEFAULT), Arguments.of(file, other)));
  }

  @ParameterizedTest
  @MethodSource("modules")
  void isValidAndSurvivesDisassembly(Path file, Options options) throws IOException {
    Translation.Success module = translate(Files.readAllBytes(file), options);
    SpirvTools.validate(module.spirv());
    assertReassembles(module);
  }

  @ParameterizedTest
  @MethodSource("modules")
  void declaresWhatItUsesOnce(Path file, Options options) throws IOException {
    Translation.Success module = translate(Files.readAllBytes(file), options);
    String text = Translator.disassemble(module.spirv());
    assertThat(all("= (Op(?:Type|Constant).*)", text)).doesNotHaveDuplicates();
    Map<String, Long> mentions =
        all("(%\\d+)", text).stream().collect(groupingBy(id -> id, counting()));
    assertThat(all("(%\\d+) = Op(?:Type|Constant|ExtInstImport)", text))
        .as("unused declarations of %s", file)
        .filteredOn(id -> mentions.get(id) == 1)
        .isEmpty();
    assertThat(all("OpCapability (\\w+)", text))
        .isEqualTo(module.reflection().requires().capabilities())
        .doesNotHaveDuplicates()
        .isSubsetOf(USES.keySet())
        .allMatch(capability -> Pattern.compile(USES.get(capability)).matcher(text).find());
  }

  @ParameterizedTest
  @CsvSource({"32, 23, 0f%08x", "64, 52, 0d%016x"})
  void floatsOfEveryClassAreKeptBitForBit(int width, int fractionBits, String literal) {
    long normal = 1L << fractionBits;
    long infinity = (-1L >>> (65 - width)) & -normal;
    long quiet = infinity + normal / 2;
    List<Long> patterns =
        LongStream.concat(
                LongStream.of(
                    0,
                    1,
                    normal - 1,
                    normal,
                    infinity - 1,
                    infinity,
                    infinity + 1,
                    quiet,
                    quiet + 1),
                new Random(width).longs(200).map(bits -> bits >>> (65 - width)))
            .flatMap(bits -> LongStream.of(bits, bits | (1L << (width - 1))))
            .boxed()
            .toList();
    String sums =
        patterns.stream()
            .map(literal::formatted)
            .map(constant -> "add.f# x, x, %s; st.global.f# [at], x;\n".formatted(constant))
            .collect(joining());
    String kernel =
        ".entry k(.param .u64 out) { .reg .b64 at; .reg .f# x; ld.param.u64 at, [out]; ld.global.f# x, [at];\n"
            + sums.repeat(2)
            + "}";
    Translation.Success module =
        translate(module(kernel.replace("#", Integer.toString(width))), Options.DEFAULT);

    assertReassembles(module);
    assertThat(floatConstants(module.spirv())).containsExactlyInAnyOrderElementsOf(patterns);
  }

  @Test
  void theLineTableNamesEachInstructionsLine() {
    byte[] source =
        module(
            """
            .entry k(.param .u64 out) {
              .reg .b64 at; .reg .f32 x;
              ld.param.u64 at, [out];
              ld.global.f32 x, [at];

              mul.f32 x, x, x;
              st.global.f32 [at], x;
            }
            """);
    String text =
        Translator.disassemble(translate(source, Options.DEFAULT.withLineTable(true)).spirv());
    assertThat(all("(?s)OpLine %\\d+ (\\d+)(?:(?!OpLine).)*Op(?:FMul|Store)", text))
        .containsExactly("9", "10");
    assertThat(Translator.disassemble(translate(source, Options.DEFAULT).spirv()))
        .doesNotContain("OpLine", "OpString");
  }

  /** The header's third word names the tool that made the module. */
  private static void assertReassembles(Translation.Success module) {
    byte[] again =
        SpirvTools.assemble(
            Translator.disassemble(module.spirv()), module.reflection().requires().spirvVersion());
    Arrays.fill(again, 8, 12, (byte) 0);
    assertThat(again).isEqualTo(module.spirv());
  }

  /** Read from the words, so that the disassembler has no say. */
  private static List<Long> floatConstants(byte[] spirv) {
    IntBuffer words = ByteBuffer.wrap(spirv).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    List<Long> constants = new ArrayList<>();
    int floatType = 0;
    for (int at = SpirvModule.HEADER_WORDS; at < words.limit(); at += words.get(at) >>> 16) {
      int opcode = words.get(at) & 0xffff;
      if (opcode == Opcode.TYPE_FLOAT.code) {
        floatType = words.get(at + 1);
      } else if (opcode == Opcode.CONSTANT.code && words.get(at + 1) == floatType) {
        long high = words.get(at) >>> 16 == 5 ? words.get(at + 4) : 0;
        constants.add((high << 32) | Integer.toUnsignedLong(words.get(at + 3)));
      }
    }
    return constants;
  }

  private static List<String> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
