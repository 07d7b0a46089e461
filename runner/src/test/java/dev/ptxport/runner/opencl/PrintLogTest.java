package dev.ptxport.runner.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.api.ControlBlock;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PrintLogTest {
  private final PrintLog log = new PrintLog(60);

  static Stream<List<Object>> formats() {
    long minusOneAs32Bits = 0xffffffffL;
    return Stream.of(
        List.of("-1 4294967295 ff -1", "%d %u %hhx %hd", minusOneAs32Bits, -1L, -1L, 65535L),
        List.of("18446744073709551615 -1 0x10", "%llu %zd %p", -1L, -1L, 16L),
        List.of("+0042|7    |0x1f", "%+05d|%-5i|%#x", 42L, 7L, 31L),
        List.of(
            "  1.50 1e+06 0x1p+0 -inf 0.12",
            "%6.2f %g %a %Lf %.*f",
            1.5,
            1e6,
            1.0,
            Double.NEGATIVE_INFINITY,
            2L,
            0.125),
        List.of("[ab  ] [  é] A", "[%*.2s] [%4s] %c", -4L, "abc", "é", 65L),
        List.of("100% %n %y 5 %", "100%% %n %y %d %", 5L),
        List.of("%1*1d 3", "%1*1d %d", 1L, 2L, 3L),
        List.of("0 ", "%d %s"));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void formatsAsC(List<Object> expectedThenRecord) {
    log.append(
        record(
            ControlBlock.PRINTF_RECORD, expectedThenRecord.subList(1, expectedThenRecord.size())),
        false);

    assertThat(log.text()).isEqualTo(expectedThenRecord.getFirst());
    assertThat(log.isTruncated()).isFalse();
  }

  @Test
  void stopsAtItsLimit() {
    log.append(
        record(
            ControlBlock.PRINTF_RECORD, List.of("%-99999999999999999999d%.2000000000f", 1L, 1.0)),
        false);

    assertThat(log.text()).isEqualTo("1" + " ".repeat(59));
    assertThat(log.isTruncated()).isTrue();
  }

  @Test
  void keepsAnAssertionApartFromTheText() {
    log.append(record(ControlBlock.ASSERTION_RECORD, List.of("`%s` failed\n", "i < n")), true);

    assertThat(log.firstAssertion()).hasValue("`i < n` failed");
    assertThat(log.text()).isEmpty();
    assertThat(log.isTruncated()).isTrue();
  }

  private static byte[] record(int kind, List<Object> values) {
    ByteBuffer record =
        ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN).putInt(0).putInt(kind);
    for (Object value : values) {
      switch (value) {
        case Long integer -> record.putLong(integer);
        case Double real -> record.putDouble(real);
        default -> record.put(value.toString().getBytes(UTF_8)).put((byte) 0);
      }
    }
    return record.putInt(0, Math.ceilDiv(record.position(), 8) * 8).array();
  }
}
