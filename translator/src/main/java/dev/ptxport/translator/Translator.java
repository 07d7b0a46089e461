package dev.ptxport.translator;

import dev.ptxport.translator.api.Inspection;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Phase;
import dev.ptxport.translator.api.Translation;
import java.util.List;
import java.util.concurrent.Executor;

/** Translates PTX modules to OpenCL SPIR-V. One instance serves any number of threads. */
@SuppressWarnings("DoNotCallSuggester")
public final class Translator {
  /** The largest source that is translated. */
  public static final int MAX_SOURCE_BYTES = 256 << 20;

  /** Translates on the calling thread alone. */
  public Translator() {}

  /** Lets {@code helpers} take some of a large module's functions. They may refuse or be late. */
  public Translator(Executor helpers) {}

  /** A SHA-256, in hexadecimal, that changes whenever the translator's code does. */
  public static String fingerprint() {
    throw new UnsupportedOperationException();
  }

  /** The stages that {@link #inspect} can stop after, in order. */
  public static List<String> stages() {
    throw new UnsupportedOperationException();
  }

  /** Returns text that {@code spirv-as} turns back into {@code spirv}, one of our own modules. */
  public static String disassemble(byte[] spirv) {
    throw new UnsupportedOperationException();
  }

  public Translation translate(byte[] source, Options options) {
    return translate(source, options, Phase.Listener.NONE);
  }

  /**
   * The same source and options always give the same bytes.
   *
   * @throws CancellationException soon after the calling thread is interrupted
   */
  public Translation translate(byte[] source, Options options, Phase.Listener listener) {
    throw new UnsupportedOperationException();
  }

  public Inspection inspect(byte[] source, Options options, String stage) {
    throw new UnsupportedOperationException();
  }
}
