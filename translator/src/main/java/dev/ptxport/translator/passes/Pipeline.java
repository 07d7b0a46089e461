package dev.ptxport.translator.passes;

import dev.ptxport.translator.ir.Function;
import java.util.List;
import java.util.function.Consumer;

/** The passes that every function goes through, when it is lowered and after any later change. */
public final class Pipeline {
  /** The name also labels the stage for inspection, and its folder of tests. */
  public record Pass(String name, Consumer<Function> run) {}

  public static final List<Pass> PASSES =
      List.of(
          // Parameters are addressed by name, so they need not wait for SSA form and cost no second
          // round.
          new Pass("split-parameters", ScalarReplacement::runOnce),
          new Pass("ssa", SsaConstruction::run),
          new Pass("dead-code", DeadCode::run),
          new Pass("exponentials", Exponentials::run),
          new Pass("address-spaces", AddressSpaceInference::run),
          new Pass("split-aggregates", ScalarReplacement::runToCompletion));

  /** Leaves the function in SSA form, with its summary up to date. */
  public static void optimize(Function function) {
    runFirst(PASSES.size(), function);
  }

  public static void runFirst(int passes, Function function) {
    for (Pass pass : PASSES.subList(0, passes)) {
      pass.run().accept(function);
    }
    if (passes < PASSES.size()) {
      function.summarize();
    }
  }

  /** The same for a change that exposes nothing new about memory. */
  public static void tidy(Function function) {
    SsaConstruction.run(function);
    DeadCode.run(function);
  }

  private Pipeline() {}
}
