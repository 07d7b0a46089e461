package dev.ptxport.runner.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.translator.api.Profile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultCodecTest {
  private static final Result RESULT =
      new Result(
          Status.TRAPPED,
          "why",
          Profile.PORTABLE,
          Map.of("x", Buffer.of(ElementType.U16, new byte[] {1, 2})),
          List.of(5L),
          "é",
          true);

  @Test
  void aResultSurvivesItsEncoding() {
    assertThat(ResultCodec.decode(ResultCodec.encode(RESULT)))
        .usingRecursiveComparison()
        .isEqualTo(RESULT);
  }

  @Test
  void aMessageCutShortIsMalformed() {
    byte[] whole = ResultCodec.encode(RESULT);
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> ResultCodec.decode(cut))
          .isInstanceOf(MalformedMessageException.class);
    }
  }

  @Test
  void aLengthIsNotBelieved() {
    assertThatThrownBy(() -> ResultCodec.decode(ElementType.U64.toBytes(Integer.MAX_VALUE, 0)))
        .isInstanceOf(MalformedMessageException.class);
  }
}
