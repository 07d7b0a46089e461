package dev.ptxport.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"9000", "--port=9000", "server.port=9000", "--url=redis://a.example"})
  void refusesWhatIsNoSetting(String argument) {
    assertThat(Invocation.of("serve", "--server.port=0", argument).exits(2).err())
        .contains("argument 2 is no setting");
  }
}
