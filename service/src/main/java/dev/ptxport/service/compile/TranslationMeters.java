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
import org.springframework.stereotype.Component;

/** Counts translations by outcome, time by phase, and refused instructions by opcode. */
@Component
final class TranslationMeters {
  private final MeterRegistry meters;
  private final Timer succeeded;
  private final Timer failed;
  private final Counter sourceBytes;
  private final Map<Phase, Timer> phases = new EnumMap<>(Phase.class);

  TranslationMeters(MeterRegistry meters) {
    this.meters = meters;
    succeeded = meters.timer("ptxport.translations", "outcome", "success");
    failed = meters.timer("ptxport.translations", "outcome", "failure");
    sourceBytes = Counter.builder("ptxport.translated").baseUnit("bytes").register(meters);
    for (Phase phase : Phase.values()) {
      phases.put(phase, meters.timer("ptxport.phases", "phase", phase.toString()));
    }
  }

  void record(Translation translation, int bytes, long nanos, Map<Phase, Long> phaseNanos) {
    (translation instanceof Translation.Success ? succeeded : failed).record(nanos, NANOSECONDS);
    sourceBytes.increment(bytes);
    phaseNanos.forEach(
        (phase, time) -> requireNonNull(phases.get(phase)).record(time, NANOSECONDS));
    for (Diagnostic diagnostic : translation.diagnostics()) {
      if (diagnostic.opcode() != null) {
        meters.counter("ptxport.unsupported", "opcode", diagnostic.opcode()).increment();
      }
    }
  }
}
