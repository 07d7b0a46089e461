package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.instructions.FloatModifiers.OPTIONAL_ROUNDING;
import static dev.ptxport.translator.instructions.FloatModifiers.ROUNDING;
import static dev.ptxport.translator.instructions.FloatModifiers.flushed;
import static dev.ptxport.translator.instructions.FloatModifiers.source;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.Floats;
import dev.ptxport.translator.numeric.NarrowFloat;
import dev.ptxport.translator.numeric.Rounded;
import dev.ptxport.translator.syntax.PtxType;
import java.util.List;
import java.util.function.Consumer;

/** Correctly rounded arithmetic in {@code f32} and {@code f64}, also packed and from halves. */
final class FloatArithmetic {
  private static final String UNARY = "=T, T";
  private static final String BINARY = "=T, T, T";
  private static final String TERNARY = "=T, T, T, T";

  @FunctionalInterface
  private interface Operation {
    Value apply(Rounded rounded, Value[] in, Rounding rounding);
  }

  static void define(Forms forms) {
    Consumer<Site> add = rounding((exact, in, mode) -> exact.add(in[0], in[1], mode));
    Consumer<Site> sub = rounding((exact, in, mode) -> exact.sub(in[0], in[1], mode));
    Consumer<Site> mul = rounding((exact, in, mode) -> exact.mul(in[0], in[1], mode));
    Consumer<Site> fma = rounding((exact, in, mode) -> exact.fma(in[0], in[1], in[2], mode));
    defineBasic(forms, "add", add);
    defineBasic(forms, "sub", sub);
    defineBasic(forms, "mul", mul);
    for (String opcode : List.of("fma", "mad")) {
      forms.pure(opcode + ROUNDING + "{.ftz}{.sat}.f32", TERNARY, fma).since(20);
      forms.pure(opcode + ROUNDING + ".f64", TERNARY, fma).since(13);
    }
    forms.pure("fma" + ROUNDING + "{.ftz}.f32x2", TERNARY, fma).since(100);
    forms.pure("mad{.ftz}{.sat}.f32", TERNARY, unroundedMad(fma));

    String mixed = "{.sat}.f32(.f16|.bf16)";
    forms.pure("add" + OPTIONAL_ROUNDING + mixed, "=T, U, T", add).since(100);
    forms.pure("sub" + OPTIONAL_ROUNDING + mixed, "=T, U, T", sub).since(100);
    forms.pure("fma" + ROUNDING + mixed, "=T, U, U, T", fma).since(100);

    defineIterative(forms, "div", BINARY, (exact, in, mode) -> exact.div(in[0], in[1], mode));
    defineIterative(
        forms, "rcp", UNARY, (exact, in, mode) -> exact.div(Floats.like(in[0], 1), in[0], mode));
    defineIterative(forms, "sqrt", UNARY, (exact, in, mode) -> exact.sqrt(in[0], mode));

    forms.pure("neg{.ftz}.f32", UNARY, FloatArithmetic::negate);
    forms.pure("neg.f64", UNARY, FloatArithmetic::negate).since(13);
    forms.pure("abs{.ftz}.f32", UNARY, FloatArithmetic::absolute);
    forms.pure("abs.f64", UNARY, FloatArithmetic::absolute).since(13);
    forms.pure("copysign(.f32|.f64)", BINARY, FloatArithmetic::copySign).since(20);
  }

  private static void defineBasic(Forms forms, String opcode, Consumer<Site> lowering) {
    String stem = opcode + OPTIONAL_ROUNDING;
    forms.pure(stem + "{.ftz}{.sat}.f32", BINARY, lowering).since(20, "rm", "rp");
    forms.pure(stem + "{.ftz}.f32x2", BINARY, lowering).since(100);
    forms.pure(stem + ".f64", BINARY, lowering).since(13);
  }

  private static void defineIterative(
      Forms forms, String opcode, String operands, Operation operation) {
    forms.pure(opcode + ROUNDING + "{.ftz}.f32", operands, rounding(operation)).since(20);
    forms
        .pure(opcode + ROUNDING + ".f64", operands, rounding(operation))
        .since(13)
        .since(20, "rz", "rm", "rp");
  }

  private static Consumer<Site> rounding(Operation operation) {
    return site ->
        site.out(
            0,
            site.type() == PtxType.F32X2
                ? site.ir.pack(lane(site, operation, 0), lane(site, operation, 1))
                : lane(site, operation, 0));
  }

  private static Value lane(Site site, Operation operation, int lane) {
    var in = new Value[site.operandCount() - 1];
    for (int i = 0; i < in.length; i++) {
      in[i] = flushed(site, element(site, site.in(i + 1), lane));
    }
    return FloatModifiers.result(
        site, operation.apply(new Rounded(site), in, FloatModifiers.rounding(site)));
  }

  private static Value element(Site site, Value operand, int lane) {
    Builder ir = site.ir;
    return switch (operand.type()) {
      case I16 -> NarrowFloat.of(site.type(1)).widen(ir, operand);
      case I64 -> ir.bitcast(lane == 0 ? ir.lowHalf(operand) : ir.highHalf(operand), Type.F32);
      default -> operand;
    };
  }

  /** Every device since {@code sm_20} runs the old {@code mad.f32} fused. */
  private static Consumer<Site> unroundedMad(Consumer<Site> fma) {
    return site -> {
      if (site.architecture() >= 20 && site.isaVersion() >= 32) {
        throw site.invalid("`{}` needs a rounding modifier", site.mnemonic())
            .help("add `.rn`, `.rz`, `.rm` or `.rp`");
      }
      fma.accept(site);
    };
  }

  private static void negate(Site site) {
    site.out(0, site.ir.apply(Op.FNEG, source(site, 1)));
  }

  private static void absolute(Site site) {
    Builder ir = site.ir;
    Value a = source(site, 1);
    Value magnitude = ir.apply(Op.FABS, a);
    // In double precision, a NaN passes through with its sign.
    site.out(0, a.type() == Type.F64 ? ir.select(ir.isNan(a), a, magnitude) : magnitude);
  }

  private static void copySign(Site site) {
    var floats = new Floats(site.ir);
    Value magnitude = site.ir.and(site.ir.bits(site.in(2)), -1L >>> (65 - site.type().bits()));
    site.out(0, site.ir.or(magnitude, floats.sign(site.in(1))));
  }

  private FloatArithmetic() {}
}
