package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Emitter;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.NarrowFloat;
import dev.ptxport.translator.numeric.Rounded;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Arithmetic in {@code f16} and {@code bf16}. An {@code f32} has more than twice their precision,
 * so a sum or a product can be rounded twice without harm.
 */
final class HalfArithmetic {
  private static final String F16 = "(.f16|.f16x2)";
  private static final String BF16 = "(.bf16|.bf16x2)";
  private static final String UNARY = "=T, T";
  private static final String TERNARY = "=T, T, T, T";

  static void define(Forms forms) {
    defineBasic(forms, "add", Op.FADD);
    defineBasic(forms, "sub", Op.FSUB);
    defineBasic(forms, "mul", Op.FMUL);

    Consumer<Site> fma = Halves.lanewise(HalfArithmetic::fma);
    forms.pure("fma.rn{.ftz}{.sat|.relu}" + F16, TERNARY, fma).since(53).since(80, "relu");
    forms.pure("fma.rn{.relu}" + BF16, TERNARY, fma).since(80);
    forms.refuse("the ISA does not say which NaN marks an element as out of bounds", "fma.oob");

    for (String opcode : List.of("neg", "abs")) {
      forms.pure(opcode + "{.ftz}" + F16, UNARY, HalfArithmetic::changeSign).since(53);
      forms.pure(opcode + BF16, UNARY, HalfArithmetic::changeSign).since(80);
    }
    forms.pure("tanh.approx" + F16, UNARY, function(Op.TANH)).since(75);
    forms.pure("tanh.approx" + BF16, UNARY, function(Op.TANH)).since(90);
    forms.pure("ex2.approx" + F16, UNARY, function(Op.EXP2)).since(75);
    forms.pure("ex2.approx.ftz" + BF16, UNARY, function(Op.EXP2)).since(90);
  }

  private static void defineBasic(Forms forms, String opcode, Op op) {
    Consumer<Site> lowering = Halves.lanewise((_, code, in) -> code.ir.apply(op, in[0], in[1]));
    forms.pure(opcode + "{.rn}{.ftz}{.sat}" + F16, "=T, T, T", lowering).since(53);
    forms.pure(opcode + "{.rn}" + BF16, "=T, T, T", lowering).since(90);
  }

  private static Consumer<Site> function(Op op) {
    return Halves.lanewise((_, code, in) -> Approximations.exponential(code.ir, op, in[0]));
  }

  /**
   * A product of two {@code f16} is exact in {@code f32}; one of {@code bf16} may be out of range.
   */
  private static Value fma(Site site, Emitter code, Value[] in) {
    return NarrowFloat.of(site.type()) == NarrowFloat.F16
        ? new Rounded(code).addToOdd(code.ir.apply(Op.FMUL, in[0], in[1]), in[2])
        : new Rounded(code).fmaToOdd(in[0], in[1], in[2]);
  }

  private static void changeSign(Site site) {
    Builder ir = site.ir;
    NarrowFloat format = NarrowFloat.of(site.type());
    boolean negates = site.mnemonic().form().opcode().equals("neg");
    List<Value> results = new ArrayList<>();
    for (Value half : ir.unpack(site.in(1), Halves.lanes(site.type()))) {
      Value bits = Halves.flushed(site, ir, format, half);
      results.add(negates ? ir.xor(bits, format.signMask()) : ir.and(bits, ~format.signMask()));
    }
    site.out(0, ir.pack(results));
  }

  private HalfArithmetic() {}
}
