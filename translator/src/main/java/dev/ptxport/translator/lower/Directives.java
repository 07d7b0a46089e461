package dev.ptxport.translator.lower;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.syntax.Heading;
import dev.ptxport.translator.syntax.Item;
import java.util.List;
import java.util.Map;

/** Checks the directives between a function's parameters and its body. */
final class Directives {
  private record Rule(
      boolean forKernels, int fewestNumbers, int mostNumbers, boolean needsClusters) {}

  private static final Map<String, Rule> RULES =
      Map.ofEntries(
          Map.entry(".maxntid", new Rule(true, 1, 3, false)),
          Map.entry(".reqntid", new Rule(true, 1, 3, false)),
          Map.entry(".maxnreg", new Rule(true, 1, 1, false)),
          Map.entry(".minnctapersm", new Rule(true, 1, 1, false)),
          Map.entry(".maxnctapersm", new Rule(true, 1, 1, false)),
          Map.entry(".maxclusterrank", new Rule(true, 1, 1, false)),
          Map.entry(".reqnctapercluster", new Rule(true, 1, 3, true)),
          Map.entry(".explicitcluster", new Rule(true, 0, 0, true)),
          Map.entry(".blocksareclusters", new Rule(true, 0, 0, true)),
          Map.entry(".noreturn", new Rule(false, 0, 0, false)),
          Map.entry(".abi_preserve", new Rule(false, 1, 1, false)),
          Map.entry(".abi_preserve_control", new Rule(false, 1, 1, false)));

  static void check(Item.Callable callable, Problems problems) {
    for (Heading.Directive directive : callable.heading().directives()) {
      Rule rule = RULES.get(directive.name());
      List<Long> numbers = directive.numbers();
      if (rule == null) {
        problems.add(
            invalid(directive, "there is no directive `{}` for a function")
                .suggesting(directive.name(), RULES.keySet()));
      } else if (rule.forKernels() != callable.kernel()) {
        problems.add(
            invalid(
                directive,
                rule.forKernels() ? "`{}` is only for kernels" : "`{}` is not for kernels"));
      } else if (numbers.size() < rule.fewestNumbers()
          || numbers.size() > rule.mostNumbers()
          || (rule.forKernels() && numbers.contains(0L))) {
        problems.add(
            invalid(
                directive,
                "`{}` takes "
                    + (rule.mostNumbers() > 1
                        ? "1 to 3 positive numbers"
                        : Problem.count(rule.mostNumbers(), "positive number"))));
      } else if (rule.needsClusters()
          && (numbers.isEmpty()
              ? !isSingleBlock(callable)
              : numbers.stream().anyMatch(number -> number > 1))) {
        problems.add(
            new Problem(
                    Code.UNSUPPORTED_FEATURE,
                    directive.span(),
                    "`{}` is not supported",
                    directive.name())
                .help("OpenCL has no clusters of blocks"));
      }
    }
  }

  private static boolean isSingleBlock(Item.Callable kernel) {
    return kernel.heading().directives().stream()
        .anyMatch(directive ->
            directive.name().equals(".reqnctapercluster")
                && directive.numbers().stream().allMatch(number -> number == 1));
  }

  private static Problem invalid(Heading.Directive directive, String message) {
    return new Problem(Code.BAD_DECLARATION, directive.span(), message, directive.name());
  }

  private Directives() {}
}
