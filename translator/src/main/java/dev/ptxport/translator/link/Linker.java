package dev.ptxport.translator.link;

import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Reflection;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.EntryPoint;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.lower.Definition;
import dev.ptxport.translator.lower.ModuleLowering;
import dev.ptxport.translator.shape.Launchable;
import dev.ptxport.translator.shape.Progress;
import dev.ptxport.translator.shape.Shapes;
import dev.ptxport.translator.support.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one program of a module's lowered functions. */
public final class Linker {
  /** The most shared memory of a block, and the most local memory of a thread. */
  private static final long MOST_ON_CHIP_BYTES = 16 << 20;

  /** The most that a module's variables can take together. */
  private static final long MOST_DATA_BYTES = 1L << 48;

  /**
   * What the SPIR-V writer takes, and what the reflection says of it.
   *
   * @param functions all that the entry points call, callees first
   */
  public record Program(
      List<Function> functions,
      List<EntryPoint> entryPoints,
      List<Kernel> kernels,
      List<Reflection.Global> globals,
      long dataBytes,
      int dataAlignment,
      @Nullable String initializer) {}

  private final ModuleLowering module;
  private final List<Definition> definitions;
  private final Options options;
  private final Problems problems;
  private final List<Definition> kernels;
  private final List<Function> roots;
  private final List<Storage> variables;
  private final Reachability reachability;

  /** Adds to {@code problems} all that stands in the way of linking. */
  public Linker(
      ModuleLowering module, List<Definition> definitions, Options options, Problems problems) {
    this.module = module;
    this.definitions = definitions;
    this.options = options;
    this.problems = problems;
    kernels = selectKernels();
    // A module without kernels is a library, whose functions are the point.
    roots =
        (kernels.isEmpty() && options.kernels().isEmpty() ? definitions : kernels)
            .stream().map(Definition::function).toList();
    variables =
        Stream.concat(
                module.variables().stream(),
                definitions.stream().flatMap(definition -> definition.statics().stream()))
            .toList();
    reachability =
        new Reachability(roots, definitions.stream().map(Definition::function).toList(), variables);
    for (Definition definition : definitions) {
      problems.addAll(
          definition.problems(),
          code -> !code.isUnsupported() || reachability.reaches(definition.function()));
    }
    if (module.isWhole()) {
      reachability.undefined().forEach(symbol -> problems.add(module.undefined(symbol)));
    }
    if (variables.stream().mapToDouble(variable -> (double) variable.size()).sum()
        > (double) MOST_DATA_BYTES) {
      problems.add(
          new Problem(
              Code.UNSUPPORTED_SIZE,
              Span.of(0, 0),
              "the module's variables take more than 256 TiB"));
    }
  }

  private List<Definition> selectKernels() {
    List<Definition> all = definitions.stream().filter(Definition::kernel).toList();
    Set<String> names =
        all.stream().map(kernel -> kernel.function().name()).collect(Collectors.toSet());
    for (String wanted : options.kernels()) {
      if (!names.contains(wanted) && module.isWhole()) {
        problems.add(
            new Problem(Code.UNKNOWN_KERNEL, Span.of(0, 0), "the module has no kernel `{}`", wanted)
                .suggesting(wanted, names));
      }
    }
    Set<String> wanted = Set.copyOf(options.kernels());
    return all.stream()
        .filter(kernel -> wanted.isEmpty() || wanted.contains(kernel.function().name()))
        .toList();
  }

  /**
   * The steps between functions that come before kernels take their shapes. Returns what is left.
   */
  public List<Function> prepare(Workers workers) {
    reachability.resolveIndirectCalls();
    Inliner.run(new CallGraph(roots), workers);
    var graph = new CallGraph(roots);
    Progress.ensure(graph, workers);
    Unwinding.run(graph, workers);
    return graph.bottomUp();
  }

  /**
   * Finishes what {@link #prepare} began. The program is sound unless this adds to the problems.
   */
  public Program link(Workers workers) {
    var data = new DataLayout(variables, module.constantBytes());
    var shapes =
        new Shapes(
            roots, options, module.dynamicSharedAlignment(), module.moduleLocalBytes(), workers);
    List<Launchable> launchables =
        shapes.build(
            kernels.stream()
                .map(kernel ->
                    new Shapes.Source(
                        kernel.function(), kernel.parameters(), kernel.launchBounds()))
                .toList());
    for (int i = 0; i < kernels.size(); i++) {
      checkSize(kernels.get(i), "shared", launchables.get(i).reflection().sharedBytes());
      checkSize(kernels.get(i), "local", launchables.get(i).reflection().localBytes());
    }
    List<EntryPoint> entryPoints =
        new ArrayList<>(launchables.stream().map(Launchable::entryPoint).toList());
    Optional<EntryPoint> initializer =
        Initializer.of(
            data, entryPoints.stream().map(EntryPoint::name).collect(Collectors.toSet()));
    initializer.ifPresent(entryPoints::add);

    List<Function> called =
        launchables.stream()
            .flatMap(each -> each.entryPoint().function().summary().callees().stream())
            .toList();
    List<Function> functions =
        new CallGraph(kernels.isEmpty() ? shapes.export(roots) : called).bottomUp();
    return new Program(
        functions,
        entryPoints,
        launchables.stream().map(Launchable::reflection).toList(),
        data.reflect(),
        data.size(),
        data.alignment(),
        initializer.map(EntryPoint::name).orElse(null));
  }

  private void checkSize(Definition kernel, String memory, long bytes) {
    if (bytes > MOST_ON_CHIP_BYTES) {
      problems.add(
          new Problem(
              Code.UNSUPPORTED_SIZE,
              kernel.heading().name(),
              "`{}` needs {} bytes of {} memory, past the limit of 16 MiB",
              kernel.function(),
              bytes,
              memory));
    }
  }
}
