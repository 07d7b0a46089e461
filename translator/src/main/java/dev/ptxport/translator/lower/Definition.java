package dev.ptxport.translator.lower;

import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.syntax.Heading;
import dev.ptxport.translator.syntax.Linkage;
import java.util.List;

/**
 * A function that the module defines.
 *
 * @param statics the variables declared in its body that outlive a call
 * @param complete whether every statement was lowered, without which the code is not sound
 */
public record Definition(
    Function function,
    Heading heading,
    boolean kernel,
    Linkage linkage,
    List<Storage> statics,
    Problems problems,
    boolean complete) {
  public List<Kernel.Parameter> parameters() {
    return heading.parameters().stream()
        .map(each ->
            new Kernel.Parameter(each.name().toString(), (int) each.size(), each.alignment()))
        .toList();
  }

  public Kernel.LaunchBounds launchBounds() {
    return KernelParameters.launchBounds(heading);
  }
}
