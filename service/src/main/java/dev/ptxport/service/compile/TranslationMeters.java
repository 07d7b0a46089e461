package dev.ptxport.service.compile;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.Phase;
import dev.ptxport.translator.api.Translation;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.Map;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Counts translations by outcome, time by phase, and refused instructions by opcode. */
@Component
final class TranslationMeters {
  private final MeterRegistry registry;
  private volatile Totals totals;

  private record Totals(
      Timer succeeded, Timer failed, Counter sourceBytes, Map<Phase, Timer> phases) {}

  TranslationMeters(MeterRegistry registry) {
    this.registry = registry;
    totals = register(registry);
  }

  @EventListener(ApplicationReadyEvent.class)
  void forgetWarmUp() {
    registry.remove(totals.succeeded());
    registry.remove(totals.sourceBytes());
    totals.phases().values().forEach(registry::remove);
    totals = register(registry);
  }

  void record(Translation translation, int bytes, long nanos, Map<Phase, Long> phaseNanos) {
    Totals current = totals;
    Timer outcome =
        translation instanceof Translation.Success ? current.succeeded() : current.failed();
    outcome.record(nanos, NANOSECONDS);
    current.sourceBytes().increment(bytes);
    phaseNanos.forEach(
        (phase, time) -> requireNonNull(current.phases().get(phase)).record(time, NANOSECONDS));
    for (Diagnostic diagnostic : translation.diagnostics()) {
      if (diagnostic.opcode() != null) {
        registry.counter("ptxport.unsupported", "opcode", diagnostic.opcode()).increment();
      }
    }
  }

  private static Totals register(MeterRegistry registry) {
    Map<Phase, Timer> phases = new EnumMap<>(Phase.class);
    for (Phase phase : Phase.values()) {
      phases.put(phase, registry.timer("ptxport.phases", "phase", phase.toString()));
    }
    return new Totals(
        registry.timer("ptxport.translations", "outcome", "success"),
        registry.timer("ptxport.translations", "outcome", "failure"),
        Counter.builder("ptxport.translated").baseUnit("bytes").register(registry),
        phases);
  }
}
