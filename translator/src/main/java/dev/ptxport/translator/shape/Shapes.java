package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.CallGraph;
import dev.ptxport.translator.ir.EntryPoint;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rewriter;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.support.Alignment;
import dev.ptxport.translator.support.Cancellation;
import dev.ptxport.translator.support.TooLarge;
import dev.ptxport.translator.support.Workers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives each kernel of a module its shape, and each function the form in which those shapes call
 * it.
 */
public final class Shapes {

  /** A resumable kernel has code to step each coroutine that it reaches, whoever else does too. */
  private static final int MOST_DISPATCHED = 200_000;

  /** A kernel as PTX declares it. */
  public record Source(
      Function function, List<Kernel.Parameter> parameters, Kernel.LaunchBounds bounds) {}

  private final List<Function> roots;
  private final Options options;
  private final int dynamicSharedAlignment;
  private final long moduleLocalBytes;
  private final Workers workers;
  private final CallGraph graph;
  private final Set<Function> recursive;
  private final Set<Function> allocating;
  private final Set<Function> usingDynamicShared;

  /** The functions that a resumable kernel must be able to stop in. */
  private final Set<Function> synchronizing;

  private final Scratch scratch;
  private final ShapeChoice choice;
  private final AtomicInteger dispatched = new AtomicInteger();
  private final Frames frames = new Frames();
  private final Binder binder = new Binder(frames);
  private final Map<Function, Kernel.Shape> shapes = new HashMap<>();
  private final Map<Function, Coroutine> coroutines = new LinkedHashMap<>();

  /** {@code roots} are the kernels, or the functions of a module that has none. */
  public Shapes(
      List<Function> roots,
      Options options,
      int dynamicSharedAlignment,
      long moduleLocalBytes,
      Workers workers) {
    this.moduleLocalBytes = moduleLocalBytes;
    this.roots = roots;
    this.options = options;
    this.dynamicSharedAlignment = dynamicSharedAlignment;
    this.workers = workers;
    graph = new CallGraph(roots);
    recursive = graph.reaching(graph::isRecursive);
    allocating =
        graph.reaching(
            function -> function.summary().environment().contains(Environment.STACK_LIMIT));
    usingDynamicShared =
        graph.reaching(function ->
            function.summary().environment().contains(Environment.DYNAMIC_SHARED_OFFSET));
    synchronizing =
        graph.reaching(
            function -> graph.isRecursive(function) || function.summary().has(Op::synchronizes));
    choice = new ShapeChoice(graph, synchronizing, frames, moduleLocalBytes, options.profile());
    scratch =
        new Scratch(
            graph.bottomUp().stream()
                .mapToInt(function -> function.summary().mostGathered())
                .max()
                .orElse(0));
  }

  public List<Launchable> build(List<Source> kernels) {
    graph.bottomUp().forEach(function -> frames.layOut(function, 0, function.summary().callees()));
    List<Kernel.Shape> chosen =
        workers.map(kernels.stream().map(Source::function).toList(), choice::apply);
    for (int i = 0; i < kernels.size(); i++) {
      shapes.put(kernels.get(i).function(), chosen.get(i));
    }
    var shared = new SharedLayout(roots);
    prepareCallees();
    Function scheduler = shapes.containsValue(Kernel.Shape.RESUMABLE) ? scheduler() : null;
    return workers.map(
        kernels, kernel -> launchable(kernel, shared.of(kernel.function()), scheduler));
  }

  /**
   * For a module without kernels, after {@link #build}: the forms of its functions that stand
   * alone.
   */
  public List<Function> export(List<Function> functions) {
    List<Function> exported =
        functions.stream()
            .map(function ->
                coroutines.containsKey(function) ? coroutines.get(function).step() : function)
            .toList();
    exported.forEach(function -> function.mark(Function.Trait.EXPORTED));
    return exported;
  }

  private void prepareCallees() {
    Set<Function> stoppable = stoppable();
    List<Function> callees =
        graph.bottomUp().stream().filter(function -> !function.is(Function.Trait.KERNEL)).toList();
    callees.stream()
        .filter(stoppable::contains)
        .forEach(
            function -> coroutines.put(function, new Coroutine(function, coroutines.size() + 1)));
    workers.forEach(
        List.copyOf(coroutines.values()), coroutine -> coroutine.build(coroutines, graph, scratch));
    for (Function function : callees) {
      Cancellation.check();
      if (!synchronizing.contains(function)) {
        binder.bindToParameters(function);
      }
      Coroutine coroutine = coroutines.get(function);
      if (coroutine != null) {
        finish(coroutine);
      }
    }
  }

  /** The synchronising functions that resumable kernels, or a library, still call. */
  private Set<Function> stoppable() {
    List<Function> callers =
        roots.stream()
            .filter(
                root -> shapes.getOrDefault(root, Kernel.Shape.RESUMABLE) == Kernel.Shape.RESUMABLE)
            .toList();
    return new CallGraph(callers)
        .bottomUp().stream().filter(synchronizing::contains).collect(Collectors.toSet());
  }

  private void finish(Coroutine coroutine) {
    coroutine.layOut(frames, graph);
    binder.bindToParameters(coroutine.step());
  }

  private Function scheduler() {
    Function scheduler = Scheduler.build(scratch);
    frames.layOut(scheduler, 0, List.of());
    binder.bindToParameters(scheduler);
    return scheduler;
  }

  private Launchable launchable(
      Source source, SharedLayout.Extent shared, @Nullable Function scheduler) {
    Function kernel = source.function();
    Kernel.Shape shape = requireNonNull(shapes.get(kernel));
    Function entry =
        shape == Kernel.Shape.RESUMABLE ? new Function(kernel.name(), kernel.signature()) : kernel;
    boolean asWarps = choice.runsAsWarps(kernel, shape);
    Coroutine body = shape == Kernel.Shape.RESUMABLE ? suspendable(kernel) : null;
    if (body == null) {
      frames.layOut(kernel, 0, kernel.summary().callees());
    }
    EntryEnvironment.Memory memory = memoryOf(kernel, shared);
    var environment = new EntryEnvironment(entry, shape, memory);
    long scratchBytes = 0;
    if (body != null) {
      countDispatched(body);
      var builder = new ResumableEntry(entry, body, environment, memory, binder, scratch);
      builder.build(requireNonNull(scheduler));
      frames.layOut(entry, 0, List.of());
      scratchBytes = builder.bytesPerThread();
    }
    binder.bindEntry(entry, environment::buildingWith);

    Map<Integer, EntryPoint.Aggregate> aggregates = new HashMap<>();
    for (int i = 0; i < source.parameters().size(); i++) {
      if (entry.parameters().get(i).type() == Type.PRIVATE_POINTER) {
        aggregates.put(
            i,
            new EntryPoint.Aggregate(
                source.parameters().get(i).size(), source.parameters().get(i).alignment()));
      }
    }
    return new Launchable(
        new EntryPoint(
            EntryNames.of(kernel.name()),
            entry,
            aggregates,
            asWarps ? Scratch.WARP_SIZE : 0,
            shape == Kernel.Shape.RESUMABLE),
        new Kernel(
            kernel.name(),
            EntryNames.of(kernel.name()),
            shape,
            source.parameters(),
            environment.hiddenArguments(),
            environment.sharedBytes(),
            memory.localBytes(),
            scratchBytes,
            source.bounds()));
  }

  private void countDispatched(Coroutine kernel) {
    if (dispatched.addAndGet(kernel.withCallees().size() - 1) > MOST_DISPATCHED) {
      throw new TooLarge(
          "the resumable kernels together reach more than the limit of %d functions that synchronise or recurse"
              .formatted(MOST_DISPATCHED));
    }
  }

  private Coroutine suspendable(Function kernel) {
    if (allocating.contains(kernel)) {
      Rewriter.prepend(
          kernel,
          kernel.entry(),
          ir -> ir.store(Address.local(Environment.STACK_LIMIT.value()), Value.i64(0)));
    }
    var coroutine = new Coroutine(kernel, 0);
    coroutine.build(coroutines, graph, scratch);
    finish(coroutine);
    return coroutine;
  }

  private EntryEnvironment.Memory memoryOf(Function kernel, SharedLayout.Extent shared) {
    Frames.Layout layout = frames.of(kernel);
    long stack = Alignment.roundUp(options.stackBytes(), Frames.ALIGNMENT);
    long stackLimit = layout.depth() + (recursive.contains(kernel) ? stack : 0);
    long ownBytes = stackLimit + (allocating.contains(kernel) ? Frames.ALIGNMENT + stack : 0);
    int alignment = usingDynamicShared.contains(kernel) ? dynamicSharedAlignment : 1;
    return new EntryEnvironment.Memory(
        Alignment.roundUp(shared.size, alignment),
        Math.max(shared.alignment, alignment),
        ownBytes + moduleLocalBytes,
        layout.parameterBytes(),
        layout.alignment(),
        stackLimit,
        ownBytes);
  }
}
