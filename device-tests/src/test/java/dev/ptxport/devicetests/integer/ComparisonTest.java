package dev.ptxport.devicetests.integer;

import static dev.ptxport.devicetests.integer.IntegerType.S32;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static final Map<String, BinaryOperator<Boolean>> OPERATORS =
      Map.of("and", Boolean::logicalAnd, "or", Boolean::logicalOr, "xor", Boolean::logicalXor);
  private static final Map<String, Long> TRUTHS =
      Map.of("u32", -1L, "s32", -1L, "f32", 0x3f80_0000L, "f16", 0x3c00L, "bf16", 0x3f80L);
  private static final String BOTH =
      "; selp.b32 x32, 1, 0, p; selp.b32 y32, 2, 0, q; or.b32 d32, x32, y32";

  private final Formulas formulas = new Formulas();

  @Test
  void comparisonsAndSelections() {
    for (IntegerType t : IntegerType.values()) {
      for (Relation relation : EnumSet.range(Relation.EQ, t.signed() ? Relation.GE : Relation.HS)) {
        formulas.add(
            t.in("setp." + relation + ".$T p|q, a$N, b$N" + BOTH),
            in -> holds(relation, t, in) ? 1 : 2);
      }
      formulas.add(t.in("set.ne.u32.b$N d32, a$N, b$N"), in -> holds(Relation.NE, t, in) ? -1 : 0);
      formulas.add(t.in("selp.$T d$N, a$N, b$N, pc"), in -> in.predicate() ? in.a() : in.b());
      formulas.add(
          t.in("slct.$T.s32 d$N, b$N, c$N, a32"), in -> (int) in.a() >= 0 ? in.b() : in.c());
    }
    OPERATORS.forEach(this::combine);
    TRUTHS.forEach((type, truth) ->
        formulas.add(
            "set.ge.xor.%s.s32 d%s, a32, b32, pc".formatted(type, type.replaceAll("\\D", "")),
            in -> holds(Relation.GE, S32, in) != in.predicate() ? truth : 0));
    for (String bits : List.of("32", "64")) {
      formulas.add(
          "selp.f# d#, a#, b#, !pc".replace("#", bits), in -> in.predicate() ? in.b() : in.a());
      formulas.add(
          "slct.f#.f32 d#, b#, c#, a32".replace("#", bits),
          in -> single(in) >= 0 ? in.b() : in.c());
      formulas.add(
          "slct.ftz.b#.f32 d#, b#, c#, a32".replace("#", bits),
          in -> single(in) > -Float.MIN_NORMAL ? in.b() : in.c());
    }
    formulas.verify();
  }

  private void combine(String name, BinaryOperator<Boolean> operator) {
    formulas.add(
        "mov.pred p, pc; setp.lt." + name + ".s32 p|q, a32, b32, !p" + BOTH,
        in -> {
          boolean less = holds(Relation.LT, S32, in);
          return (operator.apply(less, !in.predicate()) ? 1 : 0)
              | (operator.apply(!less, !in.predicate()) ? 2 : 0);
        });
    formulas.add(
        "setp.lt.s32 _|p, a32, b32; " + name + ".pred p, p, pc; not.pred q, p" + BOTH,
        in -> operator.apply(holds(Relation.GE, S32, in), in.predicate()) ? 1 : 2);
  }

  private static boolean holds(Relation relation, IntegerType t, Formulas.Inputs in) {
    return relation.holds(t.of(in.a()).compareTo(t.of(in.b())));
  }

  private static float single(Formulas.Inputs in) {
    return Float.intBitsToFloat((int) in.a());
  }
}
