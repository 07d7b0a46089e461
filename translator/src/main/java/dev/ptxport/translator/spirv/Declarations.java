package dev.ptxport.translator.spirv;

import dev.ptxport.translator.ir.BuiltIn;
import dev.ptxport.translator.ir.Table;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.spirv.Enumerations.Capability;
import dev.ptxport.translator.support.LongIntMap;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A module's ids, and what it declares outside functions. Each thing appears once, when first
 * needed.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals index the tables that every operand goes through.
final class Declarations {
  private static final int TYPE_COUNT = Type.values().length;
  private static final int NO_TYPE = 0;

  /** A buffer, unlike an array, equals another with the same words. */
  private record Composite(Opcode opcode, IntBuffer operands) {}

  final Section annotations = new Section(64);
  final Section globals = new Section(512);
  final Set<Capability> capabilities = EnumSet.of(Capability.ADDRESSES, Capability.KERNEL);

  private final int[] typeIds = new int[TYPE_COUNT];
  private final int[] pointerIds = new int[TYPE_COUNT * TYPE_COUNT];
  private final LongIntMap[] constants =
      Stream.generate(LongIntMap::new).limit(TYPE_COUNT).toArray(LongIntMap[]::new);
  private final Map<Composite, Integer> composites = new HashMap<>();
  private final Map<BuiltIn, Integer> builtIns = new EnumMap<>(BuiltIn.class);
  private final Map<Table, Integer> tables = new HashMap<>();
  private int bound = 1;
  private int extendedSet;

  int newId() {
    return bound++;
  }

  /** The first of {@code count} consecutive ids. */
  int newIds(int count) {
    bound += count;
    return bound - count;
  }

  int bound() {
    return bound;
  }

  /** The id of {@code OpenCL.std}. */
  int extendedSet() {
    if (extendedSet == 0) {
      extendedSet = newId();
    }
    return extendedSet;
  }

  boolean usesExtendedSet() {
    return extendedSet != 0;
  }

  int type(Type type) {
    if (typeIds[type.ordinal()] == 0) {
      typeIds[type.ordinal()] = declare(type);
    }
    return typeIds[type.ordinal()];
  }

  private int declare(Type type) {
    switch (type) {
      case I8 -> capabilities.add(Capability.INT8);
      case I16 -> capabilities.add(Capability.INT16);
      case I64 -> capabilities.add(Capability.INT64);
      case F64 -> capabilities.add(Capability.FLOAT64);
      default -> {}
    }
    return switch (type) {
      case VOID -> compositeType(Opcode.TYPE_VOID);
      case BOOL -> compositeType(Opcode.TYPE_BOOL);
      case I8, I16, I32, I64 -> compositeType(Opcode.TYPE_INT, type.bits(), 0);
      case F32, F64 -> compositeType(Opcode.TYPE_FLOAT, type.bits());
      case I32X4 -> compositeType(Opcode.TYPE_VECTOR, type(Type.I32), 4);
      case I64X2 -> compositeType(Opcode.TYPE_VECTOR, type(Type.I64), 2);
      default -> pointer(type, Type.I8);
    };
  }

  /** The type that points at {@code pointee} in the memory that {@code bytePointer} addresses. */
  int pointer(Type bytePointer, Type pointee) {
    int index = bytePointer.ordinal() * TYPE_COUNT + pointee.ordinal();
    if (pointerIds[index] == 0) {
      int storageClass =
          switch (bytePointer) {
            case GLOBAL_POINTER -> Enumerations.CROSS_WORKGROUP;
            case SHARED_POINTER -> Enumerations.WORKGROUP;
            case PRIVATE_POINTER -> Enumerations.FUNCTION;
            case TABLE_POINTER -> Enumerations.UNIFORM_CONSTANT;
            default -> Enumerations.GENERIC;
          };
      if (storageClass == Enumerations.GENERIC) {
        capabilities.add(Capability.GENERIC_POINTER);
      }
      pointerIds[index] = compositeType(Opcode.TYPE_POINTER, storageClass, type(pointee));
    }
    return pointerIds[index];
  }

  /** What a function with these results returns: nothing, the one, or a struct. */
  int results(List<Type> types) {
    return types.size() > 1
        ? compositeType(Opcode.TYPE_STRUCT, types.stream().mapToInt(this::type).toArray())
        : type(types.isEmpty() ? Type.VOID : types.getFirst());
  }

  int array(Type element, long length) {
    return compositeType(Opcode.TYPE_ARRAY, type(element), constant(Type.I32, length));
  }

  int compositeType(Opcode opcode, int... operands) {
    return composite(opcode, NO_TYPE, operands);
  }

  private int composite(Opcode opcode, int type, int[] operands) {
    return composites.computeIfAbsent(
        new Composite(opcode, IntBuffer.wrap(operands)),
        _ -> {
          int id = newId();
          globals.begin(opcode);
          if (type != NO_TYPE) {
            globals.word(type);
          }
          globals.word(id);
          Arrays.stream(operands).forEach(globals::word);
          globals.end();
          return id;
        });
  }

  int constant(Type type, long value) {
    long bits = value & type.mask();
    int id = constants[type.ordinal()].find(bits);
    if (id == 0) {
      int typeId = type(type);
      id = newId();
      constants[type.ordinal()].add(bits, id);
      if (type == Type.BOOL) {
        globals.add(bits != 0 ? Opcode.CONSTANT_TRUE : Opcode.CONSTANT_FALSE, typeId, id);
      } else if (type.bits() == 64) {
        globals.add(Opcode.CONSTANT, typeId, id, (int) bits, (int) (bits >>> 32));
      } else {
        globals.add(Opcode.CONSTANT, typeId, id, (int) bits);
      }
    }
    return id;
  }

  int builtInType(BuiltIn builtIn) {
    return builtIn.isVector()
        ? compositeType(Opcode.TYPE_VECTOR, type(Type.I64), 3)
        : type(Type.I32);
  }

  int builtIn(BuiltIn builtIn) {
    return builtIns.computeIfAbsent(
        builtIn,
        _ -> {
          int pointer =
              compositeType(Opcode.TYPE_POINTER, Enumerations.INPUT, builtInType(builtIn));
          int id = newId();
          globals.add(Opcode.VARIABLE, pointer, id, Enumerations.INPUT);
          annotations.add(Opcode.DECORATE, id, Enumerations.BUILT_IN, Enumerations.codeOf(builtIn));
          annotations.add(Opcode.DECORATE, id, Enumerations.CONSTANT);
          return id;
        });
  }

  /** The variable that holds a table. */
  int table(Table table) {
    return tables.computeIfAbsent(
        table,
        _ -> {
          int array = array(Type.I64, table.words().length);
          int pointer = compositeType(Opcode.TYPE_POINTER, Enumerations.UNIFORM_CONSTANT, array);
          int[] elements =
              Arrays.stream(table.words()).mapToInt(word -> constant(Type.I64, word)).toArray();
          int contents = composite(Opcode.CONSTANT_COMPOSITE, array, elements);
          int variable = newId();
          globals.add(Opcode.VARIABLE, pointer, variable, Enumerations.UNIFORM_CONSTANT, contents);
          annotations.add(Opcode.DECORATE, variable, Enumerations.CONSTANT);
          annotations.add(Opcode.DECORATE, variable, Enumerations.ALIGNMENT, Long.BYTES);
          return variable;
        });
  }
}
