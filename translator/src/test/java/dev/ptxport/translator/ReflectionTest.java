package dev.ptxport.translator;

import static dev.ptxport.translator.Modules.module;
import static dev.ptxport.translator.Modules.translate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Kernel.HiddenArgument;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Reflection;
import dev.ptxport.translator.api.Translation;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a translation holds, and what it tells a loader. */
class ReflectionTest {
  private static final String FUNCTIONS =
      """
      .global .align 64 .u32 zeroed[3];
      .global .u16 counted = 7;
      .const .u8 fixed[3] = {1, 2, 3};
      .func first_helper() { st.global.u32 [zeroed], 1; }
      .func second_helper() { st.global.u32 [zeroed], 2; }
      """;
  private static final byte[] MODULE =
      module(
          FUNCTIONS
              + """
              .entry first(.param .u8 flag, .param .align 16 .b8 fields[48], .param .f64 scale)
              .maxntid 64, 2 {
                .shared .u32 common[10];
                .local .u32 own[8];
                .reg .b32 r;
                mov.u32 r, %tid.x;
                ld.local.u32 r, own[r];
                st.shared.u32 [common], r;
                call first_helper;
              }
              .entry second() .reqntid 32 { bar.arrive 1, 32; call second_helper; }
              .entry empty() {}
              """);

  private final Translation.Success whole = translate(MODULE, Options.DEFAULT);
  private final List<Kernel> kernels = whole.reflection().kernels();

  @Test
  void listsKernelsInOrderWithTheirEntryPoints() {
    assertThat(kernels).map(Kernel::name).containsExactly("first", "second", "empty");
    assertThat(Translator.disassemble(whole.spirv()))
        .contains(kernels.stream().map(kernel -> '"' + kernel.entryPoint() + '"').toList())
        .contains('"' + whole.reflection().requires().initializer() + '"');
  }

  @Test
  void givesParametersAndBoundsAsDeclared() {
    assertThat(kernels.getFirst().parameters())
        .containsExactly(
            new Kernel.Parameter("flag", 1, 1),
            new Kernel.Parameter("fields", 48, 16),
            new Kernel.Parameter("scale", 8, 8));
    assertThat(kernels)
        .map(Kernel::launchBounds)
        .containsExactly(
            new Kernel.LaunchBounds(List.of(64, 2, 1), null),
            new Kernel.LaunchBounds(null, List.of(32, 1, 1)),
            new Kernel.LaunchBounds(null, null));
  }

  @Test
  void asksOnlyForWhatEachKernelUses() {
    assertThat(kernels.getFirst())
        .extracting(Kernel::sharedBytes, Kernel::localBytes, Kernel::scratchBytesPerThread)
        .containsExactly(40L, 32L, 0L);
    assertThat(kernels.getFirst().hiddenArguments())
        .containsExactlyInAnyOrder(HiddenArgument.ZERO, HiddenArgument.DATA, HiddenArgument.SHARED);
    assertThat(kernels.get(1).hiddenArguments()).contains(HiddenArgument.SCRATCH);
    assertThat(kernels.get(1).scratchBytesPerThread()).isPositive();
    assertThat(kernels.getLast().hiddenArguments()).isEmpty();
  }

  @Test
  void placesVariablesInOneBlock() {
    assertThat(whole.reflection().globals())
        .containsExactly(
            new Reflection.Global("fixed", "const", 0, 3, 1),
            new Reflection.Global("counted", "global", 4, 2, 2),
            new Reflection.Global("zeroed", "global", 64, 12, 64));
    assertThat(whole.reflection().requires())
        .extracting(Reflection.Requirements::dataBytes, Reflection.Requirements::dataAlignment)
        .containsExactly(80L, 64);
  }

  @Test
  void requiresSubgroupsOnlyUnderTheirProfile() {
    Options options = Options.DEFAULT.with("profile", "subgroup32");
    assertThat(translate(MODULE, options).reflection().requires().subgroupSize()).isEqualTo(32);
    assertThat(whole.reflection().requires().subgroupSize()).isNull();
  }

  @Test
  void theKernelsOptionKeepsThoseAndWhatTheyCall() {
    Translation.Success part = translate(MODULE, Options.DEFAULT.with("kernels", "empty,first"));
    assertThat(part.reflection().kernels()).containsExactly(kernels.getFirst(), kernels.getLast());
    assertThat(part.reflection().globals()).isEqualTo(whole.reflection().globals());
    assertThat(Translator.disassemble(part.spirv()))
        .contains("first_helper")
        .doesNotContain("second");
    SpirvTools.validate(part.spirv());
  }

  @Test
  void aModuleWithoutKernelsExportsItsFunctions() {
    Translation.Success library = translate(module(FUNCTIONS), Options.DEFAULT);
    assertThat(library.reflection().kernels()).isEmpty();
    assertThat(Translator.disassemble(library.spirv()))
        .contains("\"first_helper\" Export", "\"second_helper\" Export");
    SpirvTools.validate(library.spirv());
  }

  @Test
  void aHeaderAloneIsAValidModule() {
    Translation.Success nothing = translate(module(""), Options.DEFAULT);
    assertThat(nothing.reflection().requires().dataBytes()).isZero();
    assertThat(nothing.reflection().requires().initializer()).isNull();
    SpirvTools.validate(nothing.spirv());
  }
}
