package dev.ptxport.containers;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;

/** Replays its inputs; with {@code JAZZER_FUZZ=1} it looks for new ones. */
class ContainerFuzzTest {
  private static final int LIMIT = 1 << 16;

  @FuzzTest(maxDuration = "1m")
  void endsInPtxOrARefusal(byte[] file) {
    try {
      for (TranslationUnit unit : Container.read(file).units()) {
        assertThat(unit.architectures()).contains(unit.architecture());
        assertThat((long) unit.ptx(LIMIT).length).isLessThanOrEqualTo(Math.min(LIMIT, unit.size()));
      }
    } catch (ContainerException refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
    }
  }
}
