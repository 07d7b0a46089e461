package dev.ptxport.translator.lower;

import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.Scope;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Slot;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Symbol;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.InitialValue;
import dev.ptxport.translator.syntax.Linkage;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives declared variables their memory. */
final class Variables {
  /** Parameters travel in words of up to this size, whatever their alignment. */
  private static final int WORD = Long.BYTES;

  static Slot slot(Declaration declaration) {
    int alignment =
        declaration.space() == StateSpace.PARAM
            ? Math.max(declaration.alignment(), WORD)
            : declaration.alignment();
    return new Slot(declaration.name().toString(), declaration.size(), alignment);
  }

  static void requireSize(Declaration declaration) {
    if (declaration.size() == 0 && declaration.linkage() != Linkage.EXTERN) {
      var problem =
          new Problem(
              Code.BAD_DECLARATION,
              declaration.name(),
              "the array `{}` has no size",
              declaration.name());
      throw declaration.space() == StateSpace.SHARED
          ? problem.help("dynamic shared memory is declared `.extern .shared`")
          : problem.help("write its length between the brackets");
    }
  }

  /** A variable that outlives any call. Its storage is not yet defined. */
  static Binding.Memory declareStatic(Declaration declaration, ModuleContext module) {
    requireSize(declaration);
    if (declaration.space() == StateSpace.SHARED && declaration.linkage() == Linkage.EXTERN) {
      module.dynamicSharedAlignment.accumulateAndGet(declaration.alignment(), Math::max);
      return new Binding.Memory(
          declaration, Environment.DYNAMIC_SHARED_OFFSET.value(), Binding.Memory.Role.VARIABLE);
    }
    Storage.Space space =
        switch (declaration.space()) {
          case SHARED -> Storage.Space.SHARED;
          case CONST -> Storage.Space.CONSTANT;
          default -> Storage.Space.GLOBAL;
        };
    var storage = new Storage(declaration.name().toString(), space);
    module.declarations.put(storage, declaration.name());
    return new Binding.Memory(declaration, storage.offset().value(), Binding.Memory.Role.VARIABLE);
  }

  static @Nullable Storage storageOf(Binding.Memory variable) {
    return variable.offset().attachment() instanceof Symbol symbol
        ? (Storage) symbol.owner()
        : null;
  }

  /** Gives {@code storage} the size and the initial value that {@code declaration} says. */
  static void define(Storage storage, Declaration declaration, Scope scope) {
    InitialValue value =
        Objects.requireNonNullElse(
            declaration.initialValue(), new InitialValue(new byte[0], List.of()));
    List<Storage.Relocation> relocations = new ArrayList<>();
    for (InitialValue.Reference reference : value.references()) {
      relocations.add(
          new Storage.Relocation(
              reference.offset(),
              symbolOf(reference.target(), scope),
              reference.addend(),
              reference.firstByte(),
              reference.bytes()));
    }
    storage.define(declaration.size(), declaration.alignment(), value.bytes(), relocations);
  }

  private static Symbol symbolOf(Operand.Name name, Scope scope) {
    Binding target = scope.resolve(name, "variable or function");
    if (target instanceof Binding.Callee callee) {
      return callee.function().address();
    }
    if (target instanceof Binding.Memory variable
        && (variable.space() == StateSpace.GLOBAL || variable.space() == StateSpace.CONST)) {
      return variable.offset().attachment(Symbol.class);
    }
    throw new Problem(
        Code.BAD_INITIALIZER,
        name,
        "`{}` is {}, whose address cannot be an initial value",
        name,
        target.kind());
  }

  private Variables() {}
}
