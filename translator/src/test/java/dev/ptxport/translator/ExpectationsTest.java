package dev.ptxport.translator;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ExpectationsTest {
  private final Expectations expectations =
      new Expectations("%1 = add.i32 %0, 12\n%12 = mul.i32 %1, %0\nreturn %12\n");

  @Test
  void aNameKeepsItsValue() {
    expectations.find("%sum = add.i32");
    assertThatThrownBy(() -> expectations.find("return %sum")).isInstanceOf(AssertionError.class);
  }

  @Test
  void linesAreFoundInOrder() {
    expectations.find("mul");
    assertThatThrownBy(() -> expectations.find("add")).isInstanceOf(AssertionError.class);
  }

  @Test
  void onlyWholeWordsCount() {
    expectations.count("add.i32 %x, 1", 0);
    expectations.count("mul.i32 %x, %x", 0);
    assertThatThrownBy(() -> expectations.count("*.i32", 1)).isInstanceOf(AssertionError.class);
  }
}
