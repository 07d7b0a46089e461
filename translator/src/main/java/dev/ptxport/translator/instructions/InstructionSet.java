package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.InstructionTable;
import dev.ptxport.translator.lower.Dialect;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Meaning;

/** All that PTX predefines. */
public final class InstructionSet {
  public static final Dialect PTX = new Dialect(table(), SpecialRegisters::read, SystemCalls.ALL);

  private static InstructionTable<Meaning> table() {
    var forms = new Forms();
    Moves.define(forms);
    IntegerArithmetic.define(forms);
    IntegerProducts.define(forms);
    CarryChains.define(forms);
    BitFields.define(forms);
    Logic.define(forms);
    IntegerComparisons.define(forms);
    Selections.define(forms);
    ScalarVideo.define(forms);
    SimdVideo.define(forms);
    FloatArithmetic.define(forms);
    Approximations.define(forms);
    HalfArithmetic.define(forms);
    FloatExtremes.define(forms);
    FloatComparisons.define(forms);
    IntegerConversions.define(forms);
    FloatConversions.define(forms);
    NarrowConversions.define(forms);
    LoadsAndStores.define(forms);
    AddressSpaces.define(forms);
    ControlFlow.define(forms);
    Atomics.define(forms);
    Fences.define(forms);
    Barriers.define(forms);
    Warps.define(forms);
    AsyncCopies.define(forms);
    MemoryBarriers.define(forms);
    MatrixMoves.define(forms);
    MatrixProducts.define(forms);
    Hints.define(forms);
    Unsupported.define(forms);
    MemoryQualifiers.restrict(forms);
    return forms.table();
  }

  private InstructionSet() {}
}
