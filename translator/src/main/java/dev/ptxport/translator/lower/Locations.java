package dev.ptxport.translator.lower;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.syntax.StateSpace;

/**
 * How PTX's state spaces map to memory.
 *
 * <p>A global or constant address is a plain address, and its own generic address. A shared address
 * is an offset in the block's shared memory, and a local or parameter address one in the thread's
 * local memory, so both fit in 32 bits. Adding the memory's window makes them generic.
 */
public final class Locations {
  public static Value toGeneric(Builder ir, StateSpace space, Value address) {
    return switch (space) {
      case SHARED -> ir.add(Environment.SHARED_WINDOW.value(), address);
      case LOCAL, PARAM -> ir.add(Environment.LOCAL_WINDOW.value(), address);
      case CONST -> restoreConstant(ir, address);
      default -> address;
    };
  }

  public static Value fromGeneric(Builder ir, StateSpace space, Value address) {
    return switch (space) {
      case SHARED -> ir.sub(address, Environment.SHARED_WINDOW.value());
      case LOCAL, PARAM -> ir.sub(address, Environment.LOCAL_WINDOW.value());
      default -> address;
    };
  }

  static Address address(Builder ir, Argument.Location location) {
    Binding.Memory variable = location.variable();
    Value number = number(ir, location);
    return switch (variable != null ? variable.space() : location.space()) {
      case SHARED -> Address.shared(number);
      case LOCAL, PARAM -> Address.local(number);
      case GENERIC -> Address.generic(number);
      default -> Address.global(number);
    };
  }

  /** The address as a number, in its variable's space if it names one. */
  static Value number(Builder ir, Argument.Location location) {
    Binding.Memory variable = location.variable();
    Register register = location.register();
    Value number = Value.i64(0);
    if (register != null) {
      Value held = ir.bits(ir.peek(register.low()));
      // A 32-bit base may lie below zero until its displacement is added.
      number = ir.resize(held, Type.I64, held.type() == Type.I32);
      if (variable == null && location.space() == StateSpace.CONST && held.type() != Type.I64) {
        number = restoreConstant(ir, number);
      }
    }
    if (variable != null) {
      Value start = startOf(ir, variable);
      number = register == null ? start : ir.add(start, ir.mul(number, location.scale()));
    }
    return ir.add(number, location.displacement());
  }

  private static Value startOf(Builder ir, Binding.Memory variable) {
    if (variable.space() == StateSpace.GLOBAL || variable.space() == StateSpace.CONST) {
      return ir.add(Environment.DATA.value(), variable.offset());
    }
    return variable.role() == Binding.Memory.Role.MODULE_LOCAL
        ? ir.add(Environment.MODULE_LOCALS.value(), variable.offset())
        : variable.offset();
  }

  /** Constants start the data block, so the low 32 bits of one's address tell the rest. */
  private static Value restoreConstant(Builder ir, Value address) {
    Value data = Environment.DATA.value();
    return ir.add(data, ir.resize(ir.lowHalf(ir.sub(address, data)), Type.I64, true));
  }

  private Locations() {}
}
