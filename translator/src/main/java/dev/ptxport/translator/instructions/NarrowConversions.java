package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Routine;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.NarrowFloat;
import dev.ptxport.translator.syntax.PtxType;
import java.util.List;
import java.util.function.Consumer;

/** {@code cvt} from and to pairs of narrow floats, and to {@code tf32}. */
final class NarrowConversions {
  private static final String HALF_PAIR = "(.f16x2|.bf16x2)";
  private static final String FP8 = "(.e4m3x2|.e5m2x2)";
  private static final String FP6_OR_FP4 = "(.e2m3x2|.e3m2x2|.e2m1x2)";
  private static final String FROM_TWO = "=T, U, U";
  private static final String FROM_ONE = "=T, U";

  static void define(Forms forms) {
    Consumer<Site> join = NarrowConversions::join;
    Consumer<Site> recode = NarrowConversions::recode;
    forms.pure("cvt(.rn|.rz){.relu}{.satfinite}.f16x2.f32", "=~T, ~U, ~U", join).since(80);
    forms.pure("cvt(.rn|.rz){.relu}{.satfinite}.bf16x2.f32", FROM_TWO, join).since(80);
    forms.pure("cvt.rs{.relu}{.satfinite}" + HALF_PAIR + ".f32", "=T, U, U, b32", join).since(100);

    Consumer<Site> single = site -> site.out(0, narrow(site, site.in(1), Value.i32(0)));
    forms.pure("cvt.rna{.satfinite}.tf32.f32", FROM_ONE, single).since(80);
    forms
        .pure("cvt(.rn|.rz){.satfinite}{.relu}.tf32.f32", FROM_ONE, single)
        .since(90)
        .since(100, "satfinite");

    forms.pure("cvt.rn.satfinite{.relu}" + FP8 + ".f32", FROM_TWO, join).since(89);
    forms.pure("cvt.rn.satfinite{.relu}" + FP8 + ".f16x2", FROM_ONE, recode).since(89);
    forms.pure("cvt.rn{.relu}.f16x2" + FP8, FROM_ONE, recode).since(89);
    forms.pure("cvt.rn.satfinite{.relu}" + FP6_OR_FP4 + ".f32", FROM_TWO, join).since(100);
    forms.pure("cvt.rn.satfinite{.relu}" + FP8 + ".bf16x2", FROM_ONE, recode).since(100);
    forms.pure("cvt.rn.satfinite{.relu}" + FP6_OR_FP4 + HALF_PAIR, FROM_ONE, recode).since(100);
    forms.pure("cvt.rn{.relu}.f16x2" + FP6_OR_FP4, FROM_ONE, recode).since(100);
    forms.pure("cvt(.rz|.rp){.satfinite}.ue8m0x2.f32", FROM_TWO, join).since(100);
    forms.pure("cvt(.rz|.rp){.satfinite}.ue8m0x2.bf16x2", FROM_ONE, recode).since(100);
    forms.pure("cvt.rn.bf16x2.ue8m0x2", FROM_ONE, recode).since(100);

    forms.refuse("the fixed-point formats of PTX 9.1 are not translated", "cvt.s2f6x2");
    forms.refuse(
        "the ISA does not say how four values share their random bits",
        "cvt.rs.e4m3x4",
        "cvt.rs.e5m2x4",
        "cvt.rs.e2m3x4",
        "cvt.rs.e3m2x4",
        "cvt.rs.e2m1x4");
  }

  /**
   * One element of the result, by one routine for each mnemonic. Only {@code .rs} uses {@code
   * random}.
   */
  static Value narrow(Site site, Value number, Value random) {
    NarrowFloat format = NarrowFloat.of(site.type());
    List<Value> arguments = site.has("rs") ? List.of(number, random) : List.of(number);
    var routine =
        Routine.pure(
            site.mnemonic().toString(),
            site.has("rs") ? List.of(number.type(), random.type()) : List.of(number.type()),
            format.storage(),
            (code, in) -> round(site, code.ir, format, in));
    return site.call(routine, arguments).getFirst();
  }

  private static Value round(Site site, Builder ir, NarrowFloat format, List<Value> in) {
    Value number = Halves.clamped(site, ir, in.getFirst());
    boolean finite = site.has("satfinite");
    if (site.has("rs")) {
      return format.narrowStochastically(ir, number, in.get(1), finite);
    }
    return site.has("rna")
        ? format.narrowTiesAway(ir, number, finite)
        : format.narrow(ir, number, FloatModifiers.rounding(site), finite);
  }

  /** The first source becomes the upper element. */
  private static void join(Site site) {
    Builder ir = site.ir;
    Value random = site.has("rs") ? site.in(3) : Value.i32(0);
    Value high = narrow(site, site.in(1), ir.highHalf(random));
    site.out(0, pair(site, narrow(site, site.in(2), ir.lowHalf(random)), high));
  }

  private static void recode(Site site) {
    Builder ir = site.ir;
    NarrowFloat from = NarrowFloat.of(site.type(1));
    Value both = site.in(1);
    List<Value> halves =
        from == NarrowFloat.E2M1 ? List.of(both, ir.lshr(both, 4)) : ir.unpack(both, 2);
    Value low = narrow(site, Halves.widen(site, from, halves.get(0)), Value.i32(0));
    Value high = narrow(site, Halves.widen(site, from, halves.get(1)), Value.i32(0));
    site.out(0, pair(site, low, high));
  }

  private static Value pair(Site site, Value low, Value high) {
    return site.type() == PtxType.E2M1X2
        ? site.ir.or(low, site.ir.shl(high, 4))
        : site.ir.pack(low, high);
  }

  private NarrowConversions() {}
}
