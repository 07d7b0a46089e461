package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.Floats;
import java.util.List;
import java.util.function.Consumer;

/** {@code min} and {@code max} of floating-point numbers. */
final class FloatExtremes {
  static void define(Forms forms) {
    for (String opcode : List.of("min", "max")) {
      forms.pure(opcode + "{.ftz}{.NaN}.f32", "=T, T, T", FloatExtremes::wide).since(80, "NaN");
      forms
          .pure(opcode + "{.ftz}{.NaN}.xorsign.abs.f32", "=T, T, T", FloatExtremes::wide)
          .since(86);
      forms.pure(opcode + "{.ftz}{.NaN}{.abs}.f32", "=T, T, T, T", FloatExtremes::wide).since(100);
      forms.pure(opcode + ".f64", "=T, T, T", FloatExtremes::wide).since(13);
      Consumer<Site> half = Halves.lanewise((site, code, in) -> of(site, code.ir, in));
      for (String types : List.of("{.ftz}(.f16|.f16x2)", "(.bf16|.bf16x2)")) {
        forms.pure(opcode + "{.NaN}" + types, "=T, T, T", half).since(80);
        forms.pure(opcode + "{.NaN}.xorsign.abs" + types, "=T, T, T", half).since(86);
      }
    }
  }

  private static void wide(Site site) {
    var in = new Value[site.operandCount() - 1];
    for (int i = 0; i < in.length; i++) {
      in[i] = FloatModifiers.source(site, i + 1);
    }
    site.out(0, of(site, site.ir, in));
  }

  private static Value of(Site site, Builder ir, Value[] in) {
    var floats = new Floats(ir);
    boolean greater = site.mnemonic().form().opcode().equals("max");
    boolean magnitudes = site.has("abs");
    Value result = magnitudes ? floats.abs(in[0]) : in[0];
    for (int i = 1; i < in.length; i++) {
      Value next = magnitudes ? floats.abs(in[i]) : in[i];
      Value chosen = floats.extreme(result, next, greater);
      result =
          site.has("NaN")
              ? ir.select(floats.eitherIsNan(result, next), Floats.canonicalNan(Type.F32), chosen)
              : chosen;
    }
    if (site.has("xorsign")) {
      Value sign = ir.xor(floats.sign(in[0]), floats.sign(in[1]));
      return ir.select(ir.isNan(result), result, floats.flip(result, sign));
    }
    return result;
  }

  private FloatExtremes() {}
}
