package dev.ptxport.translator.lower;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import java.util.List;

/** Where code is being written: a builder, and the module whose routines it can call. */
public sealed class Emitter permits Site {
  public final Builder ir;
  final ModuleContext module;

  Emitter(Builder ir, ModuleContext module) {
    this.ir = ir;
    this.module = module;
  }

  public List<Value> call(Routine routine, List<Value> arguments) {
    return ir.call(module.instantiate(routine), arguments);
  }

  /** Calls a routine that has one result. */
  public Value call(Routine routine, Value... arguments) {
    return call(routine, List.of(arguments)).getFirst();
  }

  /** The size of the module's {@code .const} variables, which start its data block. */
  public Value constantBytes() {
    return module.constantBytes.value();
  }
}
