package dev.ptxport.devicetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Case;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A case that is read wrongly could pass while it checks nothing. */
class CaseCommentsTest {
  @TempDir Path folder;

  @Test
  void eachExpectationCanFail() throws IOException {
    Case read =
        read(
            """
            //! buffer out u8[16]
            //! expect out = 1..2
            //!   3
            .entry k() {} //! expect out u32 += 7*2
            //! stdout hello
            """);
    var zeros = Map.of("out", Buffer.of(ElementType.U8, new byte[16]));

    assertThat(
            read.mismatches(new Result(Status.SUCCEEDED, null, null, zeros, List.of(), "", false)))
        .satisfiesExactly(
            first -> assertThat(first).startsWith("out: 3 of 3 differ"),
            second -> assertThat(second).startsWith("out+4: 2 of 2 differ"),
            third -> assertThat(third).endsWith("expected\nhello\n"));
  }

  @ParameterizedTest
  @CsvSource({
    "//! expct out = 1, not of a form",
    "// expect out = 1, expects nothing",
    "//! expect out = 256, does not fit",
    "//! expect out ulp=1 = 1, unknown setting"
  })
  void aMistakeIsNotPassedOver(String line, String message) {
    assertThatThrownBy(() -> read("//! buffer out u8[1]\n.entry k() {}\n" + line))
        .hasMessageContaining(message);
  }

  private Case read(String text) throws IOException {
    return CaseComments.read(Files.writeString(folder.resolve("case.ptx"), text));
  }
}
