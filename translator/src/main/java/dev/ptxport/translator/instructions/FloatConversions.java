package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.instructions.FloatModifiers.OPTIONAL_ROUNDING;
import static dev.ptxport.translator.instructions.FloatModifiers.ROUNDING;
import static dev.ptxport.translator.instructions.IntegerConversions.INTEGER;

import dev.ptxport.translator.check.Form;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Meaning;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.Floats;
import dev.ptxport.translator.numeric.NarrowFloat;
import dev.ptxport.translator.syntax.PtxType;

/** {@code cvt} of one value from or to {@code f16}, {@code bf16}, {@code f32} or {@code f64}. */
final class FloatConversions {
  private static final String TO_INTEGRAL = "(.rni|.rzi|.rmi|.rpi)";
  private static final String MAYBE_TO_INTEGRAL = "{.rni|.rzi|.rmi|.rpi}";

  static void define(Forms forms) {
    row(forms, ROUNDING + "{.ftz}{.sat}.f32" + INTEGER);
    row(forms, ROUNDING + "{.sat}(.f16|.f64)" + INTEGER);
    row(forms, ROUNDING + ".bf16" + INTEGER).since(90);
    row(forms, TO_INTEGRAL + "{.ftz}{.sat}" + INTEGER + ".f32");
    row(forms, TO_INTEGRAL + "{.sat}" + INTEGER + "(.f16|.f64)");
    row(forms, TO_INTEGRAL + INTEGER + ".bf16").since(90);

    row(forms, MAYBE_TO_INTEGRAL + "{.sat}.f16.f16");
    row(forms, MAYBE_TO_INTEGRAL + "{.ftz}{.sat}.f32.f32");
    row(forms, MAYBE_TO_INTEGRAL + "{.sat}.f64.f64");
    row(forms, MAYBE_TO_INTEGRAL + ".bf16.bf16").since(90);

    row(forms, "{.ftz}{.sat}.f32.f16");
    row(forms, "{.ftz}{.sat}.f64.f32");
    row(forms, "{.sat}.f64.f16");
    row(forms, OPTIONAL_ROUNDING + "{.ftz}.f32.bf16").since(80).since(90, "ftz");
    row(forms, OPTIONAL_ROUNDING + ".f64.bf16").since(90);

    row(forms, ROUNDING + "{.ftz}{.sat}.f32.f64");
    row(forms, ROUNDING + "{.ftz}{.sat}.f16.f32");
    row(forms, ROUNDING + "{.sat}.f16.f64");
    row(forms, "(.rn|.rz){.relu}{.satfinite}.f16.f32").since(70, "satfinite").since(80, "relu");
    row(forms, "(.rn|.rz){.relu}{.satfinite}.bf16.f32").since(80);
    row(forms, ROUNDING + "{.ftz}.bf16.f32").since(80);
    row(forms, ROUNDING + ".bf16.f64").since(90);
    row(forms, OPTIONAL_ROUNDING + ".bf16.f16").since(90);
    row(forms, OPTIONAL_ROUNDING + ".f16.bf16").since(90);
  }

  private static Form<Meaning> row(Forms forms, String modifiers) {
    String operands = modifiers.contains("bf16") ? "=T, U" : "=~T, ~U";
    return forms.pure("cvt" + modifiers, operands, FloatConversions::convert).since(13, "f64");
  }

  private static void convert(Site site) {
    PtxType to = site.type(0);
    PtxType from = site.type(1);
    Rounding rounding = FloatModifiers.rounding(site);
    Value number = from.isInteger() ? fromInteger(site, rounding) : source(site);
    if (site.has("rzi") ? !to.isInteger() : site.has("rni") || site.has("rmi") || site.has("rpi")) {
      number =
          new Floats(site.ir)
              .keepingNan(number, site.ir.convert(Op.ROUND, number, number.type(), rounding));
    }
    if (to.isInteger()) {
      site.out(0, toInteger(site, number));
    } else if (NarrowFloat.find(to) != null) {
      site.out(0, NarrowConversions.narrow(site, number, Value.i32(0)));
    } else {
      Value result = new Floats(site.ir).resize(number, Register.irType(to), rounding);
      result = from == PtxType.F64 || from == PtxType.BF16 ? flushed(site, result) : result;
      site.out(0, Halves.clamped(site, site.ir, result));
    }
  }

  private static Value source(Site site) {
    NarrowFloat format = NarrowFloat.find(site.type(1));
    return format == null ? flushed(site, site.in(1)) : Halves.widen(site, format, site.in(1));
  }

  /** Up to PTX 1.4, old targets flushed nothing on the way to or from 64 bits. */
  private static Value flushed(Site site, Value number) {
    boolean kept =
        site.isaVersion() <= 14
            && !site.has("ftz")
            && (site.type(0).bits() == Long.SIZE || site.type(1) == PtxType.F64);
    return kept ? number : FloatModifiers.flushed(site, number);
  }

  /** The result, or for a half an {@code f32} that rounds to it. */
  private static Value fromInteger(Site site, Rounding rounding) {
    Builder ir = site.ir;
    PtxType from = site.type(1);
    Op op = from.isSigned() ? Op.SIGNED_TO_FLOAT : Op.UNSIGNED_TO_FLOAT;
    Type type = site.type() == PtxType.F64 ? Type.F64 : Type.F32;
    Value integer = ir.resize(site.in(1), from.bits() > 32 ? Type.I64 : Type.I32, from.isSigned());
    if (type == Type.F64 && from.bits() == Long.SIZE && rounding == Rounding.NEAREST_EVEN) {
      // Intel's runtime converts 64 bits lane by lane, in a library call.
      Value high = ir.convert(op, ir.highHalf(integer), type, rounding);
      Value low = ir.convert(Op.UNSIGNED_TO_FLOAT, ir.lowHalf(integer), type, rounding);
      return ir.fma(high, Value.real(type, 0x1p32), low);
    }
    if (from.bits() < type.bits()) {
      return ir.convert(op, integer, type, Rounding.NEAREST_EVEN);
    }
    if (site.type() != PtxType.BF16 || rounding != Rounding.NEAREST_EVEN) {
      return ir.convert(op, integer, type, rounding);
    }
    // Rounding to nearest twice could meet a false tie, which the odd neighbour never is.
    Value down = ir.convert(op, integer, type, Rounding.DOWN);
    Value up = ir.convert(op, integer, type, Rounding.UP);
    return ir.select(ir.eq(ir.and(ir.bits(down), 1), 0), up, down);
  }

  private static Value toInteger(Site site, Value number) {
    Builder ir = site.ir;
    PtxType to = site.type();
    boolean signed = to.isSigned();
    Value wide = new Floats(ir).truncate(number, to.bits() > 32 ? Type.I64 : Type.I32, signed);
    Value result =
        ir.resize(
            IntegerConversions.clamp(ir, wide, signed, to.bits(), signed),
            Type.integer(to.bits()),
            signed);
    long ofNan = number.type() == Type.F64 || to.bits() > 32 ? 1L << (to.bits() - 1) : 0;
    return ir.select(ir.isNan(number), Builder.like(result, ofNan), result);
  }

  private FloatConversions() {}
}
