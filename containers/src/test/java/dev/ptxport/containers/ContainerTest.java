package dev.ptxport.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ptxport.containers.ContainerException.Reason;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads real output of nvcc, made by {@code src/test/fixtures/Makefile}. */
class ContainerTest {
  private static final int LIMIT = 1 << 20;
  private static final int FIRST_IMAGE = 16;

  @ParameterizedTest
  @ValueSource(strings = {"plain.fatbin", "lz4.fatbin", "zstd.fatbin"})
  void takesTheNewestForwardCompatiblePtx(String name) throws Exception {
    TranslationUnit unit = onlyUnit(fixture(name));

    assertThat(unit.architectures())
        .containsExactlyInAnyOrder("sm_75", "sm_86", "sm_90a", "sm_100f");
    assertThat(unit.architecture()).isEqualTo("sm_86");
    assertThat(text(unit)).contains(".target sm_86", ".entry scale(").endsWith("}\n\n");
    assertThat(text(unit)).isEqualTo(text(onlyUnit(fixture("plain.fatbin"))));
  }

  @Test
  void takesChipSpecificPtxWhereThereIsNoOther() throws Exception {
    assertThat(text(onlyUnit(fixture("hopper-only.fatbin")))).contains(".target sm_90a");
  }

  @Test
  void takesOlderPtxOnRequest() throws Exception {
    TranslationUnit unit = onlyUnit(fixture("zstd.fatbin"));

    assertThat(text(unit.upTo(80))).contains(".target sm_75");
    assertRefused(() -> unit.upTo(70), Reason.NO_PTX, "only for sm_75, sm_86");
  }

  @Test
  void readsAnObject() throws Exception {
    assertThat(text(onlyUnit(fixture("scale.o")))).contains(".entry scale(");
  }

  @ParameterizedTest
  @ValueSource(strings = {"executable", "shared.so", "relocatable.so", "static.a"})
  void findsEachUnitOfALinkedFile(String name) throws Exception {
    assertThat(Container.recognizes(fixture(name))).isTrue();
    Container container = Container.read(fixture(name));

    assertThat(container.units()).extracting(TranslationUnit::number).containsExactly(1, 2);
    assertThat(text(container.units().get(0))).contains(".entry scale(");
    assertThat(text(container.units().get(1))).contains(".entry fill(");
    assertThat(container.machineCodeUnits()).isZero();
  }

  @Test
  void countsUnitsThatHaveOnlyMachineCode() throws Exception {
    Container container = Container.read(fixture("mixed.so"));

    assertThat(container.units()).hasSize(1);
    assertThat(container.machineCodeUnits()).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "machine-code.o, code=compute_80",
    "scale.cubin, this is a cubin",
    "host.o, no CUDA device code"
  })
  void saysWhyAFileHasNoPtx(String name, String message) {
    assertRefused(() -> Container.read(fixture(name)), Reason.NO_PTX, message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "P", ".version 8.0\n", "\uFEFF// ELF"})
  void leavesTextAlone(String text) {
    assertThat(Container.recognizes(text.getBytes(UTF_8))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4.fatbin", "scale.o"})
  void refusesEveryTruncation(String name) throws IOException {
    byte[] whole = fixture(name);
    for (int length = Container.SIGNATURE_BYTES; length < whole.length; length++) {
      byte[] part = Arrays.copyOf(whole, length);
      assertRefused(() -> Container.read(part), Reason.MALFORMED, "truncated");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4.fatbin", "zstd.fatbin"})
  void unpacksNothingPastTheLimitOrTheStatedSize(String name) throws Exception {
    assertRefused(() -> firstImageStating(name, 1L << 40), Reason.TOO_LARGE, "limit is " + LIMIT);
    assertRefused(() -> firstImageStating(name, 100), Reason.MALFORMED, "damaged");
    assertRefused(() -> firstImageStating(name, 10_000), Reason.MALFORMED, "stated size");
  }

  private static void firstImageStating(String name, long size) throws Exception {
    byte[] file = fixture(name);
    ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putLong(FIRST_IMAGE + 56, size);
    onlyUnit(file).upTo(75).ptx(LIMIT);
  }

  private static void assertRefused(ThrowingCallable call, Reason reason, String message) {
    ContainerException refusal = catchThrowableOfType(ContainerException.class, call);
    assertThat(refusal).hasMessageContaining(message);
    assertThat(refusal.reason()).isEqualTo(reason);
  }

  private static TranslationUnit onlyUnit(byte[] file) throws ContainerException {
    assertThat(Container.recognizes(file)).isTrue();
    List<TranslationUnit> units = Container.read(file).units();
    assertThat(units).hasSize(1);
    return units.getFirst();
  }

  private static String text(TranslationUnit unit) throws ContainerException {
    return new String(unit.ptx(LIMIT), UTF_8);
  }

  private static byte[] fixture(String name) throws IOException {
    try (var in = ContainerTest.class.getResourceAsStream("ContainerFuzzTestInputs/" + name)) {
      return in.readAllBytes();
    }
  }
}
