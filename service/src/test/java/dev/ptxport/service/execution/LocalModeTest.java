package dev.ptxport.service.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.service.EmbeddedNode;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.Requests;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LocalModeTest extends ExecutionContract {
  @BeforeAll
  void start() {
    startNode("ptxport.execution.mode=local", "ptxport.execution.spares=1");
  }

  @AfterAll
  void stop() {
    node.close();
  }

  @Test
  void isOffByDefaultAndSaysHowToTurnItOn() {
    try (var plain = new EmbeddedNode()) {
      Reply reply = plain.api().postJson("/executions", Requests.of("increment"));

      assertThat(reply.status()).isEqualTo(501);
      assertThat(reply.detail()).contains("PTXPORT_EXECUTION_MODE=local");
      assertThat(plain.api().get("/devices").json().path("message").asString())
          .isEqualTo(reply.detail());
    }
  }
}
