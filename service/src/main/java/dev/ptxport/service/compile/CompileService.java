package dev.ptxport.service.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.service.cache.Artifact;
import dev.ptxport.service.cache.ArtifactCache;
import dev.ptxport.service.cache.SingleFlight;
import dev.ptxport.service.compile.Compiled.CacheStatus;
import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.json.TranslationJson;
import dev.ptxport.service.json.TranslationJson.Description;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Inspection;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Phase;
import dev.ptxport.translator.api.Translation;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Translations for every feature: from the cache, or else once on the bounded pool. */
@Service
public final class CompileService {
  private final SingleFlight<Sha256, Compiled> flights = new SingleFlight<>();
  private final ArtifactCache cache;
  private final WorkerPool pool;
  private final TranslationMeters meters;
  private final Translator translator;

  CompileService(ArtifactCache cache, WorkerPool pool, TranslationMeters meters) {
    this.cache = cache;
    this.pool = pool;
    this.meters = meters;
    translator = new Translator(pool.helpers());
  }

  /**
   * Blocks until the module is translated. The binary is shared, so callers must not change it.
   *
   * @throws Untranslatable if the source has errors
   * @throws dev.ptxport.service.web.Problem if the pool is full or the deadline passes
   */
  public Translation.Success translate(byte[] source, Options options) {
    Artifact artifact = compile(source, options).artifact();
    return TranslationJson.MAPPER
        .readValue(artifact.description(), Description.class)
        .with(artifact.spirv());
  }

  /** Runs {@link Translator#inspect} on the pool, uncached. */
  public Inspection inspect(byte[] source, Options options, String stage) {
    return pool.run(() -> translator.inspect(source, options, stage));
  }

  static Sha256 keyOf(Sha256 sourceHash, Options options) {
    String identity = Translator.fingerprint() + "\n" + options.canonical() + "\n" + sourceHash;
    return Sha256.of(identity.getBytes(UTF_8));
  }

  /** Translating {@code afresh} neither reads nor writes any cache. */
  Compiled compile(Submission submission, boolean afresh) {
    byte[] source = submission.source();
    Options options = submission.options();
    return afresh
        ? runTranslator(keyOf(Sha256.of(source), options), source, options, CacheStatus.BYPASSED)
        : compile(source, options);
  }

  /** The lookup is part of the flight, so no request can miss just as another one stores. */
  private Compiled compile(byte[] source, Options options) {
    Sha256 key = keyOf(Sha256.of(source), options);
    return flights.run(
        key,
        () -> {
          Compiled compiled = find(key);
          if (compiled == null) {
            compiled = runTranslator(key, source, options, CacheStatus.STORED);
            cache.put(compiled.artifact());
          }
          return compiled;
        },
        Compiled::shared);
  }

  /** Returns null if nothing is stored under the key. */
  @Nullable Compiled find(Sha256 key) {
    ArtifactCache.Hit hit = cache.find(key);
    return hit == null ? null : Compiled.of(hit);
  }

  byte[] disassemble(Artifact artifact) {
    return pool.run(() -> Translator.disassemble(artifact.spirv()).getBytes(UTF_8));
  }

  private Compiled runTranslator(Sha256 key, byte[] source, Options options, CacheStatus status) {
    return pool.run(() -> {
      Map<Phase, Long> phases = new EnumMap<>(Phase.class);
      long start = System.nanoTime();
      Translation translation =
          translator.translate(
              source, options, (phase, nanos) -> phases.merge(phase, nanos, Long::sum));
      meters.record(translation, source.length, System.nanoTime() - start, phases);
      return switch (translation) {
        case Translation.Success success -> new Compiled(pack(key, success), status, phases);
        case Translation.Failure failure -> throw new Untranslatable(failure.diagnostics());
      };
    });
  }

  private static Artifact pack(Sha256 key, Translation.Success success) {
    byte[] description = TranslationJson.MAPPER.writeValueAsBytes(Description.of(success));
    return new Artifact(key, success.spirv(), description);
  }
}
