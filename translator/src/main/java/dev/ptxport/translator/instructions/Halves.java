package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Emitter;
import dev.ptxport.translator.lower.Routine;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.Floats;
import dev.ptxport.translator.numeric.NarrowFloat;
import dev.ptxport.translator.syntax.PtxType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** How instructions on {@code f16} and {@code bf16} values, and on pairs of them, are computed. */
final class Halves {
  /** Works on one {@code f32} of each source. It may ask {@code site} only for its mnemonic. */
  @FunctionalInterface
  interface Operation {
    Value apply(Site site, Emitter code, Value[] in);
  }

  /** Widens the sources, and rounds the result to nearest, in one routine for each mnemonic. */
  static Consumer<Site> lanewise(Operation operation) {
    return site -> {
      int sources = site.operandCount() - 1;
      var routine =
          Routine.pure(
              site.mnemonic().toString(),
              Type.I16,
              sources,
              (code, in) -> lane(site, code, operation, in));
      int lanes = lanes(site.type());
      List<Value> results = new ArrayList<>(lanes);
      for (int lane = 0; lane < lanes; lane++) {
        var in = new Value[sources];
        for (int i = 0; i < sources; i++) {
          in[i] = element(site.ir, site.in(i + 1), lane);
        }
        results.add(site.call(routine, in));
      }
      site.out(0, site.ir.pack(results));
    };
  }

  static int lanes(PtxType type) {
    return type.bits() / Short.SIZE;
  }

  static Value element(Builder ir, Value operand, int lane) {
    return operand.type() == Type.I16
        ? operand
        : lane == 0 ? ir.lowHalf(operand) : ir.highHalf(operand);
  }

  /** The bits of one half as {@code .ftz} leaves them. */
  static Value flushed(Site site, Builder ir, NarrowFloat format, Value bits) {
    return site.has("ftz") ? format.flush(ir, bits) : bits;
  }

  /** Like {@link NarrowFloat#widen}, but by a routine where that takes more than a shift. */
  static Value widen(Emitter code, NarrowFloat format, Value bits) {
    if (format == NarrowFloat.BF16) {
      return format.widen(code.ir, bits);
    }
    return code.call(
        Routine.pure(
            "widen." + format,
            List.of(format.storage()),
            Type.F32,
            (inner, in) -> format.widen(inner.ir, in.getFirst())),
        bits);
  }

  private static Value lane(Site site, Emitter code, Operation operation, List<Value> sources) {
    Builder ir = code.ir;
    NarrowFloat format = NarrowFloat.of(site.type());
    Value[] in =
        sources.stream()
            .map(bits -> format.widen(ir, flushed(site, ir, format, bits)))
            .toArray(Value[]::new);
    Value result = clamped(site, ir, operation.apply(site, code, in));
    return flushed(site, ir, format, format.narrow(ir, result));
  }

  /** Applies {@code .sat} or {@code .relu}, which may as well come before rounding. */
  static Value clamped(Site site, Builder ir, Value number) {
    if (site.has("sat")) {
      return new Floats(ir).saturate(number);
    }
    return site.has("relu") ? new Floats(ir).rectify(number) : number;
  }

  private Halves() {}
}
