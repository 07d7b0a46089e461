package dev.ptxport.service.execution;

import static java.util.Objects.requireNonNull;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.runner.sandbox.SandboxedRunner;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Counts each execution once, on the node that ends it. */
final class ExecutionMeters {
  private final MeterRegistry registry;
  private final Map<Status, Timer> byStatus = new EnumMap<>(Status.class);
  private final AtomicInteger running = new AtomicInteger();

  ExecutionMeters(MeterRegistry registry) {
    this.registry = registry;
    for (Status status : Status.values()) {
      if (status.isFinal()) {
        byStatus.put(
            status,
            Timer.builder("ptxport.executions")
                .description("Executions that ended on this node, and their time in the sandbox")
                .tag("status", status.toString())
                .register(registry));
      }
    }
    gauge("ptxport.executions.running", running::get);
  }

  void gauge(String name, Supplier<Number> value) {
    Gauge.builder(name, value).register(registry);
  }

  Ending run(SandboxedRunner runner, Job job) throws InterruptedException {
    long start = System.nanoTime();
    running.incrementAndGet();
    try {
      Result result = runner.run(job);
      return new Ending(result, Duration.ofNanos(System.nanoTime() - start));
    } finally {
      running.decrementAndGet();
    }
  }

  void count(Ending ending) {
    requireNonNull(byStatus.get(ending.result().status())).record(ending.time());
  }
}
