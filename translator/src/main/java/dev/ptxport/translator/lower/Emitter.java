package dev.ptxport.translator.lower;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import java.util.List;

/** Where code is being written: a builder, and the module whose routines it can call. */
public sealed class Emitter permits Site {
  public static final int RESERVED_SHARED_BYTES = 1024;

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

  /**
   * The offset of the shared memory that is reserved for system software, such as the large tiles
   * of cooperative groups. Only kernels that ask for it pay for it.
   */
  public Value reservedShared() {
    return module.reservedShared.offset().value();
  }

  /** The size of the module's {@code .const} variables, which start its data block. */
  public Value constantBytes() {
    return module.constantBytes.value();
  }
}
