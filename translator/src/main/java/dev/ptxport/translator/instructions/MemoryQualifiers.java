package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Form;
import dev.ptxport.translator.check.Mnemonic;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Meaning;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.Set;
import java.util.stream.Stream;

/** Rules for the modifiers that the forms of several memory instructions share. */
final class MemoryQualifiers {
  private static final Set<String> OPCODES =
      Set.of("ld", "ldu", "st", "atom", "red", "fence", "isspacep");
  private static final int LONG_VECTOR_BITS = 256;

  /** Applies them to the forms that are already defined. */
  static void restrict(Forms forms) {
    for (Form<Meaning> form : forms.table().forms()) {
      if (OPCODES.contains(form.opcode())) {
        restrict(form);
      }
    }
  }

  private static void restrict(Form<Meaning> form) {
    form.since(32, MemoryQualifiers::isLateWideAtomic)
        .since(70, mnemonic -> mnemonic.has("weak") || hasAny(mnemonic, "L1::"))
        .since(75, "L2::64B", "L2::128B")
        .since(80, "L2::256B", "L2::cache_hint")
        .since(90, "cluster", "shared::cluster")
        .since(100, MemoryQualifiers::isLongVector)
        .forbid(
            mnemonic ->
                !mayBeGlobal(mnemonic) && (hasAny(mnemonic, "L1::") || hasAny(mnemonic, "L2::")),
            "the `.L1::` and `.L2::` modifiers are only for global memory")
        .forbid(
            mnemonic ->
                isLongVector(mnemonic) && (!mayBeGlobal(mnemonic) || form.opcode().equals("ldu")),
            "only `ld` and `st` move 256 bits, and only in global memory")
        .forbid(
            mnemonic -> hasAny(mnemonic, "L2::evict") && !isLongVector(mnemonic),
            "an `.L2::evict` priority needs a vector of 256 bits; `createpolicy` sets one for any access");
  }

  private static boolean isLateWideAtomic(Mnemonic<?> mnemonic) {
    return Stream.of("and", "or", "xor", "min", "max").anyMatch(mnemonic::has)
        && mnemonic.types().getFirst().bits() == Long.SIZE;
  }

  private static boolean hasAny(Mnemonic<?> mnemonic, String prefix) {
    return mnemonic.modifiers().stream().anyMatch(modifier -> modifier.startsWith(prefix));
  }

  private static boolean mayBeGlobal(Mnemonic<?> mnemonic) {
    return mnemonic.space() == StateSpace.GLOBAL || mnemonic.space() == StateSpace.GENERIC;
  }

  private static boolean isLongVector(Mnemonic<?> mnemonic) {
    return mnemonic.rules().stream()
        .anyMatch(rule -> rule.lanes() * rule.type().bits() == LONG_VECTOR_BITS);
  }

  private MemoryQualifiers() {}
}
