package dev.ptxport.translator.lower;

import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.Header;
import dev.ptxport.translator.check.ModuleScope;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.check.Scope;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.support.Alignment;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.List;

/**
 * The registers and local variables that PTX before 3.0 lets a module declare outside its
 * functions.
 */
final class ThreadVariables {
  private static final int FIRST_VERSION_WITHOUT = 30;
  private static final int MOST_ALIGNED = 16;
  private static final int MOST_RANGES = 64;

  private final List<Declaration> registers = new ArrayList<>();
  private long localBytes;

  void declare(Declaration declaration, Header.Target target, ModuleScope scope) {
    Operand.Name name = declaration.name();
    if (target.version() >= FIRST_VERSION_WITHOUT) {
      throw new Problem(
          Code.BAD_DECLARATION,
          name,
          "the {} variable `{}` must be declared inside a function",
          declaration.space(),
          name);
    }
    boolean numbered = declaration.repeats() != Declaration.SINGLE;
    if (declaration.space() == StateSpace.REG && numbered && registers.size() < MOST_RANGES) {
      if (registers.stream()
          .anyMatch(earlier -> earlier.name().identifier().equals(name.identifier()))) {
        throw scope.duplicate(name);
      }
      registers.add(declaration);
    } else if (declaration.space() == StateSpace.LOCAL
        && !numbered
        && declaration.alignment() <= MOST_ALIGNED) {
      Variables.requireSize(declaration);
      long offset = Alignment.roundUp(localBytes, declaration.alignment());
      scope.declare(
          name,
          new Binding.Memory(declaration, Value.i64(offset), Binding.Memory.Role.MODULE_LOCAL));
      localBytes = Math.min(offset + declaration.size(), Declaration.MAX_SIZE);
    } else {
      throw new Problem(
          Code.UNSUPPORTED_FEATURE,
          name,
          "the {} variable `{}` is supported only inside a function",
          declaration.space(),
          name);
    }
  }

  List<Declaration> registers() {
    return List.copyOf(registers);
  }

  long localBytes() {
    return localBytes;
  }

  /** As long as only kernels use the registers, each can have its own. */
  static void declareIn(Scope scope, Declaration range, boolean kernel) {
    scope.declareRange(
        range.name(),
        range.repeats(),
        () -> {
          if (!kernel) {
            throw new Problem(
                Code.UNSUPPORTED_FEATURE,
                range.name(),
                "registers that functions share, like `{}`, are not supported",
                range.name());
          }
          return Register.declare(range);
        });
  }
}
