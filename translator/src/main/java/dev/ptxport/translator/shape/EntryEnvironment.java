package dev.ptxport.translator.shape;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Kernel.HiddenArgument;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.BuiltIn;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes the environment at the start of an entry point, adding hidden arguments as it needs
 * them.
 */
final class EntryEnvironment implements EnvironmentSource {
  /** All that Intel's runtime aligns work-group memory to. */
  private static final int GIVEN_SHARED_ALIGNMENT = 16;

  private static final List<HiddenArgument> BLOCK_ARGUMENTS =
      List.of(HiddenArgument.BLOCK_X, HiddenArgument.BLOCK_Y, HiddenArgument.BLOCK_Z);
  private static final List<HiddenArgument> GRID_ARGUMENTS =
      List.of(HiddenArgument.GRID_X, HiddenArgument.GRID_Y, HiddenArgument.GRID_Z);

  /**
   * The sizes of a kernel's memories.
   *
   * @param sharedBytes where dynamic shared memory starts
   * @param stackLimit where frames must end
   * @param moduleLocals where the local variables of the module level start
   */
  record Memory(
      long sharedBytes,
      int sharedAlignment,
      long localBytes,
      long parameterBytes,
      int localAlignment,
      long stackLimit,
      long moduleLocals) {}

  private final Function entry;
  private final Kernel.Shape shape;
  private final Memory memory;
  private final Map<HiddenArgument, Value> arguments = new LinkedHashMap<>();
  private final Map<Environment, Value> values = new EnumMap<>(Environment.class);
  private @Nullable Builder builder;
  private boolean realignsShared;

  EntryEnvironment(Function entry, Kernel.Shape shape, Memory memory) {
    this.entry = entry;
    this.shape = shape;
    this.memory = memory;
  }

  EntryEnvironment buildingWith(Builder ir) {
    builder = ir;
    return this;
  }

  List<HiddenArgument> hiddenArguments() {
    return List.copyOf(arguments.keySet());
  }

  long sharedBytes() {
    return memory.sharedBytes() + (realignsShared ? memory.sharedAlignment() : 0);
  }

  Value argument(HiddenArgument kind) {
    Type type =
        switch (kind) {
          case ZERO, DATA, CONTROL, HEAP, SCRATCH -> Type.I64;
          case SHARED -> Type.SHARED_POINTER;
          default -> Type.I32;
        };
    return arguments.computeIfAbsent(kind, _ -> entry.addParameter(type));
  }

  @Override
  public Value valueOf(Environment part) {
    Value value = values.get(part);
    if (value == null) {
      value = compute(requireNonNull(builder), part);
      values.put(part, value);
    }
    return value;
  }

  private Value compute(Builder ir, Environment part) {
    return switch (part) {
      case GLOBAL_BASE ->
          ir.convert(Op.TO_POINTER, argument(HiddenArgument.ZERO), Type.GLOBAL_POINTER);
      case GENERIC_BASE -> genericBase(ir);
      case SHARED_BASE -> sharedBase(ir);
      case LOCAL_BASE ->
          ir.keep(
              new Value(
                  Op.PRIVATE_ARRAY,
                  Type.PRIVATE_POINTER,
                  Math.max(memory.localBytes(), 1),
                  memory.localAlignment()));
      case SHARED_WINDOW -> genericAddress(ir, valueOf(Environment.SHARED_BASE));
      case LOCAL_WINDOW ->
          memory.localBytes() == 0
              ? Value.i64(0)
              : genericAddress(ir, valueOf(Environment.LOCAL_BASE));
      case LOCAL_BYTES -> Value.i64(memory.localBytes());
      case PARAMETER_BYTES -> Value.i64(memory.parameterBytes());
      case MODULE_LOCALS -> Value.i64(memory.moduleLocals());
      case FRAME -> Value.i64(0);
      case STACK_LIMIT -> Value.i64(memory.stackLimit());
      case DYNAMIC_SHARED_OFFSET -> Value.i64(memory.sharedBytes());
      case DYNAMIC_SHARED_BYTES -> argument(HiddenArgument.DYNAMIC_SHARED_BYTES);
      case DATA -> argument(HiddenArgument.DATA);
      case CONTROL -> argument(HiddenArgument.CONTROL);
      case HEAP -> argument(HiddenArgument.HEAP);
      case OPAQUE_ZERO ->
          ir.bits(
              ir.convert(
                  Op.SIGNED_TO_FLOAT,
                  ir.lowHalf(argument(HiddenArgument.ZERO)),
                  Type.F32,
                  Rounding.NEAREST_EVEN));
      case LINEAR_THREAD -> ir.add(valueOf(Environment.ROW_START), valueOf(Environment.THREAD_X));
      case ROW_START -> rowStart(ir);
      case LANE ->
          shape == Kernel.Shape.SUBGROUP
              ? builtIn(ir, BuiltIn.SUBGROUP_LANE, 0)
              : ir.and(valueOf(Environment.LINEAR_THREAD), Scratch.WARP_SIZE - 1);
      case WIDE_THREAD_X -> ir.keep(new Value(Op.BUILT_IN, Type.I64, 0, BuiltIn.LOCAL_ID));
      case THREAD_X, THREAD_Y, THREAD_Z ->
          builtIn(ir, BuiltIn.LOCAL_ID, Environment.THREAD.indexOf(part));
      case BLOCK_X, BLOCK_Y, BLOCK_Z ->
          builtIn(ir, BuiltIn.GROUP_ID, Environment.BLOCK.indexOf(part));
      case BLOCK_SIZE_X, BLOCK_SIZE_Y, BLOCK_SIZE_Z -> {
        int axis = Environment.BLOCK_SIZE.indexOf(part);
        yield shape == Kernel.Shape.RESUMABLE
            ? argument(BLOCK_ARGUMENTS.get(axis))
            : builtIn(ir, BuiltIn.LOCAL_SIZE, axis);
      }
      case GRID_SIZE_X, GRID_SIZE_Y, GRID_SIZE_Z -> {
        int axis = Environment.GRID_SIZE.indexOf(part);
        yield shape == Kernel.Shape.RESUMABLE
            ? argument(GRID_ARGUMENTS.get(axis))
            : builtIn(ir, BuiltIn.GROUP_COUNT, axis);
      }
      case THREAD_STATE, WARP_INBOX ->
          throw new IllegalStateException("only a scheduler knows " + part);
    };
  }

  /**
   * Address 0, made to depend on each window in use. Otherwise drivers conclude that it was formed
   * before the window's address was known, and that no generic access can reach that memory. The
   * dependence is a minimum, since Intel's vectoriser follows plain arithmetic and overflows its
   * stack.
   */
  private Value genericBase(Builder ir) {
    Value base = argument(HiddenArgument.ZERO);
    for (Environment window : List.of(Environment.SHARED_WINDOW, Environment.LOCAL_WINDOW)) {
      Value address = values.get(window);
      if (address != null) {
        base = ir.min(base, address, false);
      }
    }
    return ir.convert(Op.TO_POINTER, base, Type.GENERIC_POINTER);
  }

  private Value sharedBase(Builder ir) {
    Value given = argument(HiddenArgument.SHARED);
    realignsShared = memory.sharedAlignment() > GIVEN_SHARED_ALIGNMENT;
    return realignsShared
        ? ir.apply(
            Op.OFFSET,
            given,
            ir.and(ir.sub(0, genericAddress(ir, given)), memory.sharedAlignment() - 1))
        : given;
  }

  private static Value genericAddress(Builder ir, Value pointer) {
    return ir.convert(
        Op.TO_ADDRESS, ir.convert(Op.TO_GENERIC, pointer, Type.GENERIC_POINTER), Type.I64);
  }

  private Value rowStart(Builder ir) {
    Value row =
        ir.add(
            ir.mul(valueOf(Environment.THREAD_Z), valueOf(Environment.BLOCK_SIZE_Y)),
            valueOf(Environment.THREAD_Y));
    return ir.mul(row, valueOf(Environment.BLOCK_SIZE_X));
  }

  static Value builtIn(Builder ir, BuiltIn builtIn, int axis) {
    return ir.resize(
        ir.keep(new Value(Op.BUILT_IN, builtIn.isVector() ? Type.I64 : Type.I32, axis, builtIn)),
        Type.I32,
        false);
  }
}
