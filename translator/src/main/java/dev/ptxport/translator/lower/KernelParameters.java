package dev.ptxport.translator.lower;

import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.Heading;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a kernel receives its parameters: scalars as themselves, and the rest as by-value structs.
 */
final class KernelParameters {
  /** What CUDA itself allows. */
  private static final int MOST_BYTES = 32764;

  static Signature signature(Heading heading) {
    if (heading.parameters().size() > CallingConvention.MOST_PARAMETERS) {
      throw CallingConvention.tooManyParameters(heading);
    }
    if (!heading.results().isEmpty()) {
      throw new Problem(
          Code.BAD_DECLARATION,
          heading.results().getFirst().name(),
          "a kernel cannot return a value");
    }
    long bytes = 0;
    for (Declaration parameter : heading.parameters()) {
      if (parameter.space() != StateSpace.PARAM) {
        throw new Problem(
            Code.BAD_DECLARATION, parameter.name(), "a kernel's parameters must be `.param`");
      }
      Variables.requireSize(parameter);
      bytes += parameter.size();
      if (bytes > MOST_BYTES) {
        throw new Problem(
            Code.BAD_DECLARATION,
            parameter.name(),
            "the parameters of `{}` take more than {} bytes",
            heading.name(),
            MOST_BYTES);
      }
    }
    return new Signature(
        heading.parameters().stream().map(KernelParameters::typeOf).toList(), List.of());
  }

  private static Type typeOf(Declaration parameter) {
    if (parameter.array() || parameter.lanes() > 1 || parameter.type() == PtxType.B128) {
      return Type.PRIVATE_POINTER;
    }
    return Register.irType(parameter.type());
  }

  /** The parameter's bytes, for the kernel's own copy. Loads that nothing needs will go. */
  static List<Value> words(Builder ir, Declaration declared, Value parameter) {
    if (parameter.type() != Type.PRIVATE_POINTER) {
      return List.of(parameter);
    }
    int widest =
        (int)
            Math.min(
                Math.min(declared.alignment(), Long.lowestOneBit(declared.size())), Long.BYTES);
    return CallingConvention.load(
        ir,
        new Address(parameter, Value.i64(0)),
        Collections.nCopies((int) declared.size() / widest, Type.integer(8 * widest)));
  }

  static Kernel.LaunchBounds launchBounds(Heading heading) {
    return new Kernel.LaunchBounds(
        dimensions(heading, ".maxntid"), dimensions(heading, ".reqntid"));
  }

  private static @Nullable List<Integer> dimensions(Heading heading, String name) {
    return heading.directives().stream()
        .filter(directive -> directive.name().equals(name))
        .findFirst()
        .map(directive ->
            Stream.concat(directive.numbers().stream(), Stream.of(1L, 1L))
                .limit(3)
                .map(number -> (int) Math.min(number, Integer.MAX_VALUE))
                .toList())
        .orElse(null);
  }

  private KernelParameters() {}
}
