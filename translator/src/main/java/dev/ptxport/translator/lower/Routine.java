package dev.ptxport.translator.lower;

import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.List;

/**
 * A long computation that is emitted once for each module, and called. The name identifies it, so
 * it must tell apart all the variants of a body.
 */
public record Routine(String name, List<Type> parameters, List<Type> results, Body body) {
  @FunctionalInterface
  public interface Body {
    List<Value> build(Emitter code, List<Value> parameters);
  }
}
