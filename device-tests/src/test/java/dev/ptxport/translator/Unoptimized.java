package dev.ptxport.translator;

import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Phase;
import dev.ptxport.translator.api.Translation;
import dev.ptxport.translator.passes.Pipeline;

/** Translates with only the passes that no translation can do without. */
public final class Unoptimized {
  public static Translation translate(byte[] source, Options options) {
    try (var run = new Run(source, options, Runnable::run, 0)) {
      return run.translate(Pipeline::tidy, Phase.Listener.NONE);
    }
  }

  private Unoptimized() {}
}
