package dev.ptxport.translator;

import dev.ptxport.translator.api.Inspection;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Phase;
import dev.ptxport.translator.api.Translation;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Printer;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.spirv.Disassembler;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Translates PTX modules to OpenCL SPIR-V. One instance serves any number of threads. */
public final class Translator {
  /** The largest source that is translated. */
  public static final int MAX_SOURCE_BYTES = 256 << 20;

  private final Executor helpers;
  private final int mostHelpers;

  /** Translates on the calling thread alone. */
  public Translator() {
    helpers = Runnable::run;
    mostHelpers = 0;
  }

  /** Lets {@code helpers} take some of a large module's functions. They may refuse or be late. */
  public Translator(Executor helpers) {
    this.helpers = helpers;
    mostHelpers = Runtime.getRuntime().availableProcessors() - 1;
  }

  /** A SHA-256, in hexadecimal, that changes whenever the translator's code does. */
  public static String fingerprint() {
    return Fingerprint.VALUE;
  }

  /** The stages that {@link #inspect} can stop after, in order. */
  public static List<String> stages() {
    return Stream.of(
            Stream.of(Run.LOWERED),
            Pipeline.PASSES.stream().map(Pipeline.Pass::name),
            Stream.of(Run.LINKED, Run.SHAPED))
        .flatMap(names -> names)
        .toList();
  }

  /** Returns text that {@code spirv-as} turns back into {@code spirv}, one of our own modules. */
  public static String disassemble(byte[] spirv) {
    return Disassembler.disassemble(spirv);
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
    try (var run = new Run(source, options, helpers, mostHelpers)) {
      return run.translate(Pipeline::optimize, listener);
    }
  }

  /**
   * Shows the intermediate representation after one of the {@link #stages}.
   *
   * @throws IllegalArgumentException if there is no such stage
   */
  public Inspection inspect(byte[] source, Options options, String stage) {
    if (!stages().contains(stage)) {
      throw new IllegalArgumentException(
          "unknown stage `%s`; the stages are %s".formatted(stage, String.join(", ", stages())));
    }
    try (var run = new Run(source, options, helpers, mostHelpers)) {
      return new Inspection(
          run.runUpTo(stage).stream().map(Translator::view).toList(), run.diagnostics());
    }
  }

  private static Inspection.FunctionView view(Function function) {
    var printer = new Printer(function);
    List<Inspection.BlockView> blocks =
        function.blocks().stream()
            .map(block ->
                new Inspection.BlockView(
                    printer.label(block),
                    block.instructions().stream().map(printer::line).toList(),
                    Arrays.stream(block.successors()).map(printer::label).toList()))
            .toList();
    return new Inspection.FunctionView(function.name(), printer.text(), blocks);
  }
}
