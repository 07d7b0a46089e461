package dev.ptxport.service.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.service.security.Client;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeptResultsTest {
  private Instant now = Instant.EPOCH;
  private final KeptResults results = new KeptResults(25_000, Duration.ofMinutes(1), () -> now);

  @Test
  void dropsTheOldestForRoomButAlwaysKeepsTheNewest() {
    keep("a", 10_000);
    keep("b", 10_000);
    keep("c", 10_000);
    assertThat(kept()).containsExactly("b", "c");

    keep("d", 90_000);
    assertThat(kept()).containsExactly("d");
  }

  @Test
  void aResultExpires() {
    keep("a", 1);
    now = now.plusSeconds(59);
    keep("b", 1);
    now = now.plusSeconds(1);

    assertThat(kept()).containsExactly("b");
  }

  private void keep(String id, int bytes) {
    var buffers = Map.of("x", Buffer.zeroed(ElementType.U8, bytes));
    results.keep(
        Client.ANONYMOUS,
        new Execution(
            id, null, new Result(Status.SUCCEEDED, null, null, buffers, List.of(), "", false)));
  }

  private List<String> kept() {
    return Stream.of("a", "b", "c", "d")
        .filter(id -> results.find(id, Client.ANONYMOUS).isPresent())
        .toList();
  }
}
