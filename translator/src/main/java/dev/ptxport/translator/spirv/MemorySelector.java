package dev.ptxport.translator.spirv;

import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Selects the instructions for loads, stores and atomics.
 *
 * <p>An address is an access chain from a byte pointer, which drivers can vectorise, unlike a
 * pointer made from an integer. Nearby accesses that differ only in their displacement share that
 * chain.
 */
final class MemorySelector {
  private static final int REMEMBERED = 127;

  private record Chain(int block, int base, int offset, Type pointee, int id) {}

  private final Emitting out;
  private final @Nullable Chain[] recent = new Chain[REMEMBERED];
  private int block;

  MemorySelector(Emitting out) {
    this.out = out;
  }

  void startBlock() {
    block++;
  }

  void select(Value access) {
    Type type = access.operandCount() > 2 ? access.operand(2).type() : access.type();
    int pointer = pointer(access, type);
    switch (access.op()) {
      case LOAD, LOAD_ELEMENT, VOLATILE_LOAD -> {
        out.code.begin(Opcode.LOAD).word(out.type(access)).word(access.mark).word(pointer);
        finishWithMemoryOperands(access);
      }
      case STORE, STORE_ELEMENT, VOLATILE_STORE -> {
        int stored = out.id(access.operand(2));
        out.code.begin(Opcode.STORE).word(pointer).word(stored);
        finishWithMemoryOperands(access);
      }
      default -> atomic(access, type, pointer);
    }
  }

  private void finishWithMemoryOperands(Value access) {
    if (access.op() == Op.VOLATILE_LOAD || access.op() == Op.VOLATILE_STORE) {
      out.code.word(Enumerations.VOLATILE);
    } else if (access.attachment() instanceof Integer alignment) {
      out.code.word(Enumerations.ALIGNED).word(alignment);
    }
    out.code.end();
  }

  private void atomic(Value access, Type type, int address) {
    if (type == Type.I64) {
      out.declarations.capabilities.add(Enumerations.Capability.INT64_ATOMICS);
    }
    // OpenCL has atomics on private memory only through generic pointers.
    int pointer =
        access.operand(0).type() == Type.PRIVATE_POINTER
            ? out.temporary(
                Opcode.PTR_CAST_TO_GENERIC,
                out.declarations.pointer(Type.GENERIC_POINTER, type),
                address)
            : address;
    Ordering ordering = access.attachment(Ordering.class);
    // No thread of another block can reach shared memory.
    int scope =
        out.word(
            Enumerations.codeOf(
                access.operand(0).type() == Type.SHARED_POINTER
                    ? Ordering.Scope.BLOCK
                    : ordering.scope()));
    int semantics = out.word(Enumerations.codeOf(ordering.semantics()));
    switch (access.op()) {
      case ATOMIC_LOAD -> out.define(Opcode.ATOMIC_LOAD, access, pointer, scope, semantics);
      case ATOMIC_STORE ->
          out.code.add(Opcode.ATOMIC_STORE, pointer, scope, semantics, out.id(access.operand(2)));
      case ATOMIC_CAS -> {
        int ifUnequal = out.word(Enumerations.codeOf(withoutRelease(ordering.semantics())));
        out.define(
            Opcode.ATOMIC_COMPARE_EXCHANGE,
            access,
            pointer,
            scope,
            semantics,
            ifUnequal,
            out.id(access.operand(3)),
            out.id(access.operand(2)));
      }
      default ->
          out.define(
              readModifyWrite(access.op()),
              access,
              pointer,
              scope,
              semantics,
              out.id(access.operand(2)));
    }
  }

  private static Ordering.Semantics withoutRelease(Ordering.Semantics semantics) {
    return switch (semantics) {
      case RELAXED, RELEASE -> Ordering.Semantics.RELAXED;
      case ACQUIRE, ACQUIRE_RELEASE, SEQUENTIAL -> Ordering.Semantics.ACQUIRE;
    };
  }

  private static Opcode readModifyWrite(Op op) {
    return switch (op) {
      case ATOMIC_EXCHANGE -> Opcode.ATOMIC_EXCHANGE;
      case ATOMIC_ADD -> Opcode.ATOMIC_I_ADD;
      case ATOMIC_AND -> Opcode.ATOMIC_AND;
      case ATOMIC_OR -> Opcode.ATOMIC_OR;
      case ATOMIC_XOR -> Opcode.ATOMIC_XOR;
      case ATOMIC_SMIN -> Opcode.ATOMIC_S_MIN;
      case ATOMIC_SMAX -> Opcode.ATOMIC_S_MAX;
      case ATOMIC_UMIN -> Opcode.ATOMIC_U_MIN;
      case ATOMIC_UMAX -> Opcode.ATOMIC_U_MAX;
      default -> throw new IllegalStateException("no SPIR-V stands for " + op);
    };
  }

  private int pointer(Value access, Type pointee) {
    Value base = access.operand(0);
    long displacement = access.immediate();
    int offset = out.id(access.operand(1));
    if (displacement % pointee.bytes() != 0 || displacement != (int) displacement) {
      offset =
          out.temporary(
              Opcode.I_ADD,
              out.declarations.type(Type.I64),
              offset,
              out.declarations.constant(Type.I64, displacement));
      displacement = 0;
    }
    int type = out.declarations.pointer(base.type(), pointee);
    int chain =
        chain(
            base,
            offset,
            pointee,
            type,
            access.op() == Op.LOAD_ELEMENT || access.op() == Op.STORE_ELEMENT);
    return displacement == 0
        ? chain
        : out.temporary(
            Opcode.PTR_ACCESS_CHAIN, type, chain, out.word((int) displacement / pointee.bytes()));
  }

  private int chain(Value base, int offset, Type pointee, int type, boolean inElements) {
    int baseId = out.id(base);
    int place = (baseId + offset + pointee.bits() + (pointee.isFloat() ? 1 : 0)) % REMEMBERED;
    Chain known = recent[place];
    if (known != null
        && known.block() == block
        && known.base() == baseId
        && known.offset() == offset
        && known.pointee() == pointee) {
      return known.id();
    }
    int start =
        inElements
            ? baseId
            : out.temporary(Opcode.PTR_ACCESS_CHAIN, out.type(base), baseId, offset);
    int typed = pointee == Type.I8 ? start : out.temporary(Opcode.BITCAST, type, start);
    int id = inElements ? out.temporary(Opcode.PTR_ACCESS_CHAIN, type, typed, offset) : typed;
    recent[place] = new Chain(block, baseId, offset, pointee, id);
    return id;
  }
}
