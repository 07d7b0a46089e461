package dev.ptxport.devicetests.integer;

import static dev.ptxport.devicetests.integer.IntegerType.U32;
import static dev.ptxport.devicetests.integer.IntegerType.U64;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.float16ToFloat;
import static java.lang.Float.intBitsToFloat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** What one thread's atomic leaves in memory and returns. The case files add contention. */
class AtomicsTest {
  private final Formulas formulas = new Formulas();

  @Test
  void everyOperation() {
    for (IntegerType t : IntegerType.WORDS_AND_LONGS) {
      reduction(t.in("min.$T"), t.bits(), in -> t.of(in.a()).min(t.of(in.b())).longValue());
      reduction(t.in("max.$T"), t.bits(), in -> t.of(in.a()).max(t.of(in.b())).longValue());
    }
    for (IntegerType t : List.of(U32, U64)) {
      reduction(t.in("add.$T"), t.bits(), in -> in.a() + in.b());
      reduction(t.in("and.b$N"), t.bits(), in -> in.a() & in.b());
      reduction(t.in("or.b$N"), t.bits(), in -> in.a() | in.b());
      reduction(t.in("xor.b$N"), t.bits(), in -> in.a() ^ in.b());
      atom(t.in("exch.b$N"), t.bits(), "", Formulas.Inputs::b);
    }
    for (IntegerType t : List.of(IntegerType.U16, U32, U64)) {
      atom(
          t.in("cas.b$N"),
          t.bits(),
          t.in(", c$N"),
          in -> t.of(in.a()).equals(t.of(in.b())) ? in.c() : in.a());
    }
    reduction("inc.u32", 32, in -> order(in) >= 0 ? 0 : in.a() + 1);
    reduction("dec.u32", 32, in -> (int) in.a() == 0 || order(in) > 0 ? in.b() : in.a() - 1);
    sum(
        "f32",
        32,
        in ->
            Float.floatToIntBits(
                flush(flush(intBitsToFloat((int) in.a())) + flush(intBitsToFloat((int) in.b())))),
        Float.floatToIntBits(Float.NaN));
    sum(
        "f64",
        64,
        in -> Double.doubleToLongBits(longBitsToDouble(in.a()) + longBitsToDouble(in.b())),
        Double.doubleToLongBits(Double.NaN));
    sum(
        "f16",
        16,
        in -> {
          float sum = float16ToFloat((short) in.a()) + float16ToFloat((short) in.b());
          return Float.isNaN(sum) ? 0x7fff : Float.floatToFloat16(sum);
        },
        0x7fff);
    formulas.verifyOnDevices();
  }

  private void reduction(String operation, int bits, Formulas.Oracle stored) {
    atom(operation, bits, "", stored);
    formulas.add(around("red.release.cta." + operation + " [cell], b#", bits), stored);
  }

  /** One result mixes the stored value with the returned one. */
  private void atom(String operation, int bits, String more, Formulas.Oracle stored) {
    formulas.add(
        around("atom.global." + operation + " x#, [cell], b#" + more, bits)
            + "; mad.lo.u# d#, x#, 3, d#".replace("#", "" + bits),
        in -> stored.apply(in) + 3 * in.a());
  }

  private void sum(String type, int bits, Formulas.Oracle stored, long anyNan) {
    formulas.add(
        around("red.add%s.%s [cell], b#".formatted(bits == 16 ? ".noftz" : "", type), bits)
            + "; setp.nan.%s p, d#, d#; selp.b# d#, %d, d#, p"
                .formatted(type, anyNan)
                .replace("#", "" + bits),
        stored);
  }

  private static String around(String atomic, int bits) {
    return ("st.global.b# [cell], a#; " + atomic + "; ld.global.b# d#, [cell]")
        .replace("#", "" + bits);
  }

  private static int order(Formulas.Inputs in) {
    return U32.of(in.a()).compareTo(U32.of(in.b()));
  }

  private static float flush(float number) {
    return Math.abs(number) < Float.MIN_NORMAL ? Math.copySign(0f, number) : number;
  }
}
