package dev.ptxport.devicetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each file under {@code cases} is a test. */
class CaseFilesTest {
  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    return CaseFiles.find(Path.of("src/test/resources/cases")).stream()
        .map(file ->
            dynamicTest(
                CaseFiles.name(file),
                file.toUri(),
                () -> assertThat(CaseFiles.run(file, _ -> {})).as("%s", file).isEmpty()));
  }
}
