package dev.ptxport.translator;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Phase;
import dev.ptxport.translator.api.Reflection;
import dev.ptxport.translator.api.Translation;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.LineMap;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.instructions.InstructionSet;
import dev.ptxport.translator.ir.EntryPoint;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.link.Linker;
import dev.ptxport.translator.lower.Definition;
import dev.ptxport.translator.lower.ModuleLowering;
import dev.ptxport.translator.passes.Pipeline;
import dev.ptxport.translator.spirv.SpirvModule;
import dev.ptxport.translator.support.TooLarge;
import dev.ptxport.translator.support.Workers;
import dev.ptxport.translator.syntax.ModuleReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One translation of one source. */
final class Run implements AutoCloseable {
  static final String LOWERED = "lower";
  static final String LINKED = "link";
  static final String SHAPED = "shape";

  /** Below this, waking another thread costs more than it saves. */
  private static final int LEAST_PARALLEL_BYTES = 32 << 10;

  private final byte[] source;
  private final Options options;
  private final Workers workers;
  private final Problems problems = new Problems();
  private final Map<Phase, LongAdder> nanos = new EnumMap<>(Phase.class);
  private List<Definition> definitions = List.of();

  Run(byte[] source, Options options, Executor helpers, int mostHelpers) {
    this.source = source;
    this.options = options;
    workers = new Workers(helpers, source.length < LEAST_PARALLEL_BYTES ? 0 : mostHelpers);
    Arrays.stream(Phase.values()).forEach(phase -> nanos.put(phase, new LongAdder()));
  }

  /** {@code optimizer} must leave a function in SSA form, with its summary. */
  Translation translate(Consumer<Function> optimizer, Phase.Listener listener) {
    try {
      Linker linker = lower(optimizer);
      Linker.Program program = linker == null ? null : timed(Phase.OPTIMIZE, () -> link(linker));
      return program == null
          ? new Translation.Failure(diagnostics())
          : timed(Phase.EMIT, () -> emit(program));
    } catch (TooLarge limit) {
      refuse(limit);
      return new Translation.Failure(diagnostics());
    } finally {
      nanos.forEach((phase, sum) -> listener.finished(phase, sum.sum()));
    }
  }

  /** The functions as they are after {@code stage}; none if there are problems. */
  List<Function> runUpTo(String stage) {
    try {
      return functionsAfter(stage);
    } catch (TooLarge limit) {
      refuse(limit);
      return List.of();
    }
  }

  private List<Function> functionsAfter(String stage) {
    int passes = Translator.stages().indexOf(stage);
    if (passes <= Pipeline.PASSES.size()) {
      Linker linker = lower(function -> Pipeline.runFirst(passes, function));
      return linker == null ? List.of() : definitions.stream().map(Definition::function).toList();
    }
    Linker linker = lower(Pipeline::optimize);
    if (linker == null || stage.equals(LINKED)) {
      return linker == null ? List.of() : linker.prepare(workers);
    }
    Linker.Program program = link(linker);
    return program == null
        ? List.of()
        : Stream.concat(
                program.functions().stream(),
                program.entryPoints().stream().map(EntryPoint::function))
            .toList();
  }

  List<Diagnostic> diagnostics() {
    return problems.isEmpty() ? List.of() : problems.toDiagnostics(lines());
  }

  /**
   * Parses, while the workers lower and optimise each function that has been read. Null on
   * problems.
   */
  private @Nullable Linker lower(Consumer<Function> optimizer) {
    if (source.length > Translator.MAX_SOURCE_BYTES) {
      throw new TooLarge(
          "the source is larger than the limit of %d MiB"
              .formatted(Translator.MAX_SOURCE_BYTES >> 20));
    }
    List<Supplier<Definition>> pending = new ArrayList<>();
    var module =
        new ModuleLowering(
            InstructionSet.PTX,
            problems,
            optimizer,
            job -> {
              long start = System.nanoTime();
              pending.add(workers.start(() -> define(job, optimizer)));
              charge(Phase.PARSE, start - System.nanoTime());
            });
    boolean whole = timed(Phase.PARSE, () -> ModuleReader.read(source, problems, module));
    definitions = pending.stream().map(Supplier::get).toList();
    module.finish(whole);
    var linker = new Linker(module, definitions, options, problems);
    return problems.isEmpty() ? linker : null;
  }

  private Definition define(Supplier<Definition> job, Consumer<Function> optimizer) {
    Definition definition = timed(Phase.LOWER, job);
    long start = System.nanoTime();
    if (definition.complete()) {
      optimizer.accept(definition.function());
    } else {
      definition.function().summarize();
    }
    charge(Phase.OPTIMIZE, System.nanoTime() - start);
    return definition;
  }

  private Linker.@Nullable Program link(Linker linker) {
    linker.prepare(workers);
    Linker.Program program = linker.link(workers);
    return problems.isEmpty() ? program : null;
  }

  private Translation emit(Linker.Program program) {
    SpirvModule module =
        SpirvModule.write(
            program.functions(), program.entryPoints(), options.lineTable() ? lines() : null);
    int subgroupSize =
        program.entryPoints().stream().mapToInt(EntryPoint::subgroupSize).max().orElse(0);
    var requires =
        new Reflection.Requirements(
            module.version(),
            module.capabilities(),
            List.of(),
            subgroupSize == 0 ? null : subgroupSize,
            program.dataBytes(),
            program.dataAlignment(),
            program.initializer());
    return new Translation.Success(
        module.binary(), new Reflection(program.kernels(), program.globals(), requires), List.of());
  }

  private void refuse(TooLarge limit) {
    problems.add(
        new Problem(
            Code.UNSUPPORTED_SIZE, Span.of(0, 0), "{}", requireNonNull(limit.getMessage())));
  }

  private LineMap lines() {
    return new LineMap(source, ModuleReader.textStart(source));
  }

  private <T extends @Nullable Object> T timed(Phase phase, Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    charge(phase, System.nanoTime() - start);
    return result;
  }

  private void charge(Phase phase, long time) {
    requireNonNull(nanos.get(phase)).add(time);
  }

  @Override
  public void close() {
    workers.close();
  }
}
