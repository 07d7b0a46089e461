package dev.ptxport.translator.spirv;

import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.spirv.Enumerations.Capability;

/** Selects the instructions by which work-items wait for each other or exchange values. */
final class GroupSelector {
  private final Emitting out;

  GroupSelector(Emitting out) {
    this.out = out;
  }

  void select(Value value) {
    switch (value.op()) {
      case FENCE -> {
        Ordering ordering = value.attachment(Ordering.class);
        out.code.add(
            Opcode.MEMORY_BARRIER,
            out.word(Enumerations.codeOf(ordering.scope())),
            out.word(Enumerations.codeOf(ordering.semantics())));
      }
      case BARRIER -> barrier(Enumerations.WORKGROUP_SCOPE);
      case SUBGROUP_BARRIER -> barrier(Enumerations.SUBGROUP_SCOPE);
      case SUBGROUP_SHUFFLE ->
          read(Opcode.GROUP_NON_UNIFORM_SHUFFLE, Capability.GROUP_NON_UNIFORM_SHUFFLE, value);
      case SUBGROUP_BROADCAST ->
          read(Opcode.GROUP_NON_UNIFORM_BROADCAST, Capability.GROUP_NON_UNIFORM_BALLOT, value);
      case SUBGROUP_MIN ->
          out.define(
              Opcode.GROUP_NON_UNIFORM_U_MIN,
              value,
              subgroupWith(Capability.GROUP_NON_UNIFORM_ARITHMETIC),
              Enumerations.REDUCE,
              out.id(value.operand(0)));
      case SUBGROUP_BALLOT -> {
        int words =
            out.temporary(
                Opcode.GROUP_NON_UNIFORM_BALLOT,
                out.declarations.type(Type.I32X4),
                subgroupWith(Capability.GROUP_NON_UNIFORM_BALLOT),
                out.id(value.operand(0)));
        out.define(Opcode.COMPOSITE_EXTRACT, value, words, 0);
      }
      default -> throw new IllegalStateException("no SPIR-V stands for " + value.op());
    }
  }

  private void barrier(int scope) {
    out.code.add(
        Opcode.CONTROL_BARRIER,
        out.word(scope),
        out.word(scope),
        out.word(Enumerations.codeOf(Ordering.Semantics.SEQUENTIAL)));
  }

  private void read(Opcode opcode, Capability needed, Value value) {
    out.define(
        opcode, value, subgroupWith(needed), out.id(value.operand(0)), out.id(value.operand(1)));
  }

  private int subgroupWith(Capability needed) {
    out.declarations.capabilities.add(needed);
    return out.word(Enumerations.SUBGROUP_SCOPE);
  }
}
