package dev.ptxport.translator.check;

import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.PtxType;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scalar register. One of 128 bits has a second variable for its high half. */
public record Register(PtxType type, Variable low, @Nullable Variable high)
    implements Binding, Argument {
  public static Register of(PtxType type) {
    return new Register(
        type,
        Variable.temporary(irType(type)),
        type == PtxType.B128 ? new Variable(Type.I64) : null);
  }

  /** A register or a vector of them, as {@code declaration} describes. */
  public static Binding declare(Declaration declaration) {
    if (declaration.lanes() == 1) {
      return of(declaration.type());
    }
    return new VectorRegister(
        Stream.generate(() -> of(declaration.type())).limit(declaration.lanes()).toList());
  }

  /** The type that holds a PTX value, or each half of one. Narrow floats are held as their bits. */
  public static Type irType(PtxType type) {
    return switch (type) {
      case PRED -> Type.BOOL;
      case F32 -> Type.F32;
      case F64 -> Type.F64;
      case B128 -> Type.I64;
      default -> Type.integer(type.bytes() * 8);
    };
  }

  @Override
  public String kind() {
    return "a " + type + " register";
  }
}
