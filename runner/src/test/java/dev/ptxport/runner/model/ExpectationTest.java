package dev.ptxport.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpectationTest {
  @ParameterizedTest
  @CsvSource({
    "f32, 7fc00000, ffc00001, 0, 0, 0, true",
    "f32, 00000000, 80000000, 0, 0, 0, false",
    "f32, 00000001, 80000001, 2, 0, 0, true",
    "f32, 3f800000, 3f800003, 2, 0, 0, false",
    "f32, 7f800000, 7f7fffff, 9, 0, 0, false",
    "f32, 7fc00000, 3f800000, 0, 1e9, 0, false",
    "f16, 3c00, 4000, 0, 0.5, 0.25, true",
    "f16, 3c00, 4000, 0, 0.4, 0.25, false",
    "f64, 7fefffffffffffff, ffefffffffffffff, 9, 0, 0, false",
    "u32, 00000001, 00000002, 9, 9, 9, false"
  })
  void comparesElements(
      String type,
      String actual,
      String expected,
      long ulps,
      double abs,
      double rel,
      boolean matches) {
    ElementType element = ElementType.named(type);
    Buffer wanted = Buffer.of(element, element.toBytes(HexFormat.fromHexDigitsToLong(expected)));

    Optional<String> mismatch =
        new Expectation("x", 0, wanted, new Tolerance(ulps, abs, rel))
            .mismatch(element.toBytes(HexFormat.fromHexDigitsToLong(actual), 77));

    assertThat(mismatch.isEmpty()).isEqualTo(matches);
  }

  @Test
  void saysWhatDiffers() {
    var expectation =
        new Expectation("x", 1, Buffer.of(ElementType.S8, new byte[] {1, -2}), Tolerance.EXACT);

    assertThat(expectation.mismatch(new byte[] {9, 1, 3}))
        .hasValue("x+1: 1 of 2 differ; [1] is 3 (0x03), expected -2 (0xfe)");
    assertThat(expectation.mismatch(new byte[2]))
        .hasValue("x+1: expected 2 bytes, but the buffer has 2");
  }
}
