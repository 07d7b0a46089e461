package dev.ptxport.service.compile;

import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Inspection;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import org.springframework.stereotype.Service;

/** Translations for every feature: from the cache, or else once on the bounded pool. */
@Service
public final class CompileService {
  private final Translator translator = new Translator();

  /**
   * Blocks until the module is translated. The binary is shared, so callers must not change it.
   *
   * @throws Untranslatable if the source has errors
   * @throws dev.ptxport.service.web.Problem if the pool is full or the deadline passes
   */
  public Translation.Success translate(byte[] source, Options options) {
    return switch (translator.translate(source, options)) {
      case Translation.Success success -> success;
      case Translation.Failure failure -> throw new Untranslatable(failure.diagnostics());
    };
  }

  /** Runs {@link Translator#inspect} on the pool, uncached. */
  public Inspection inspect(byte[] source, Options options, String stage) {
    return translator.inspect(source, options, stage);
  }
}
