package dev.ptxport.service.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SingleFlightTest {
  private final SingleFlight<String, String> flights = new SingleFlight<>();
  private final CompletableFuture<String> work = new CompletableFuture<>();

  @Test
  void laterCallersShareTheFirstOnesResult() throws Exception {
    Future<String> first = startWaiting();
    Future<String> second = startWaiting();

    assertThat(flights.run("other key", () -> "apart", UnaryOperator.identity()))
        .isEqualTo("apart");
    work.complete("done");

    assertThat(List.of(first.get(), second.get())).containsExactly("done", "shared done");
  }

  @Test
  void aFailureIsSharedButNotRemembered() {
    List<Future<String>> callers = List.of(startWaiting(), startWaiting());

    work.completeExceptionally(new IllegalStateException("broken"));

    assertThat(callers)
        .allSatisfy(caller -> assertThatThrownBy(caller::get).hasRootCauseMessage("broken"));
    assertThat(flights.run("key", () -> "again", UnaryOperator.identity())).isEqualTo("again");
  }

  private Future<String> startWaiting() {
    var call = new FutureTask<>(() -> flights.run("key", work::join, result -> "shared " + result));
    Thread thread = Thread.startVirtualThread(call);
    await().forever().until(() -> thread.getState() == Thread.State.WAITING);
    return call;
  }
}
