package dev.ptxport.service.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.web.Problem;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@Timeout(120)
class WorkerPoolTest {
  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final Semaphore gate = new Semaphore(0);
  @AutoClose private final ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor();

  @Test
  void refusesAtOnceWhenTheQueueIsFull() throws Exception {
    try (WorkerPool pool = pool(Duration.ofMinutes(1))) {
      Future<String> running = callers.submit(() -> pool.run(this::waitAtGate));
      await().forever().until(gate::hasQueuedThreads);
      Future<String> queued = callers.submit(() -> pool.run(() -> "queued"));
      await().forever().until(() -> meters.get("ptxport.pool.queued").gauge().value() == 1);

      assertRefused(() -> pool.run(() -> "too many"), 503);
      gate.release();

      assertThat(List.of(running.get(), queued.get())).containsExactly("passed", "queued");
    }
  }

  @Test
  void theDeadlineStopsTheTranslator() {
    byte[] source = Modules.fresh(50).getBytes(UTF_8);
    var stopped = new CompletableFuture<CancellationException>();
    try (WorkerPool pool = pool(Duration.ofSeconds(1))) {
      Supplier<Translation> endless =
          () -> {
            try {
              while (true) {
                new Translator(pool.helpers()).translate(source, Options.DEFAULT);
              }
            } catch (CancellationException e) {
              stopped.complete(e);
              throw e;
            }
          };

      assertRefused(() -> pool.run(endless), 504);

      assertThat(stopped).succeedsWithin(Duration.ofMinutes(1));
    }
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void aCrashIsLoggedWithoutItsMessage(CapturedOutput log) {
    try (WorkerPool pool = pool(Duration.ofMinutes(1))) {
      assertRefused(() -> pool.run(() -> Integer.parseInt("%secret_register")), 500);

      assertThat(log.getAll()).contains("NumberFormatException").doesNotContain("secret_register");
      assertThat(pool.run(() -> "alive")).isEqualTo("alive");
    }
  }

  private WorkerPool pool(Duration deadline) {
    return new WorkerPool(new CompileProperties(1, 1, deadline, Duration.ZERO), meters);
  }

  private String waitAtGate() {
    gate.acquireUninterruptibly();
    return "passed";
  }

  private static void assertRefused(Runnable call, int status) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            Problem.class, problem -> assertThat(problem.status().value()).isEqualTo(status));
  }
}
