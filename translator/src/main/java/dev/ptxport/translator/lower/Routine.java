package dev.ptxport.translator.lower;

import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A long computation that is emitted once for each module, and called. The name identifies it, so
 * it must tell apart all the variants of a body.
 */
public record Routine(
    String name, List<Type> parameters, List<Type> results, boolean pure, Body body) {
  public Routine(String name, List<Type> parameters, List<Type> results, Body body) {
    this(name, parameters, results, false, body);
  }

  /** One that computes a value, and does nothing else. */
  public static Routine pure(
      String name,
      List<Type> parameters,
      Type result,
      BiFunction<Emitter, List<Value>, Value> body) {
    return new Routine(
        name, parameters, List.of(result), true, (code, in) -> List.of(body.apply(code, in)));
  }

  /** The same, from {@code count} values of its own type. */
  public static Routine pure(
      String name, Type type, int count, BiFunction<Emitter, List<Value>, Value> body) {
    return pure(name, Collections.nCopies(count, type), type, body);
  }

  @FunctionalInterface
  public interface Body {
    List<Value> build(Emitter code, List<Value> parameters);
  }
}
