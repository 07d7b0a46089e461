package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.syntax.PtxType;
import java.util.function.Consumer;

/** What {@code set} and {@code setp} do with the outcome of a comparison, whatever was compared. */
final class Predicates {
  /** The operand that {@code .and}, {@code .or} and {@code .xor} combine a comparison with. */
  private static final int OTHER = 3;

  /** Defines a comparison both alone and with a boolean operator, which takes one more operand. */
  static void define(
      Forms forms, String pattern, String operands, int oldest, Consumer<Site> lowering) {
    forms.pure(pattern, operands, lowering).since(oldest);
    forms.pure(pattern + "(.and|.or|.xor)", operands + ", pred", lowering).since(oldest);
  }

  /** Writes {@code p} from {@code outcome}, and {@code q} from its complement. */
  static void setp(Site site, Value outcome) {
    if (site.argument(0) instanceof Argument.Pair) {
      setp(site, outcome, site.ir.not(outcome));
    } else {
      site.out(0, combined(site, outcome));
    }
  }

  /** Writes {@code p|q} from two outcomes. */
  static void setp(Site site, Value first, Value second) {
    Value p = combined(site, first);
    Value q = combined(site, second);
    site.out(0, p);
    site.outSecond(0, () -> q);
  }

  /** The bits that {@code set} writes in a scalar {@code type}: 0, or else 1.0 or all ones. */
  static Value truth(Site site, Value outcome, PtxType type) {
    long one =
        switch (type) {
          case F32 -> 0x3f80_0000;
          case F16 -> 0x3c00;
          case BF16 -> 0x3f80;
          default -> -1;
        };
    Type bits = Type.integer(type.bits());
    return site.ir.select(
        combined(site, outcome), Value.constant(bits, one), Value.constant(bits, 0));
  }

  static Value combined(Site site, Value outcome) {
    return combined(site, outcome, OTHER);
  }

  /** Applies the mnemonic's boolean operator, if it has one, with the operand {@code other}. */
  static Value combined(Site site, Value outcome, int other) {
    if (site.operandCount() <= other) {
      return outcome;
    }
    Op op = site.has("and") ? Op.AND : site.has("or") ? Op.OR : Op.XOR;
    return site.ir.apply(op, outcome, site.in(other));
  }

  private Predicates() {}
}
