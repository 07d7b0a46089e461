package dev.ptxport.devicetests.integer;

import static dev.ptxport.devicetests.integer.IntegerType.S16;
import static dev.ptxport.devicetests.integer.IntegerType.S32;
import static dev.ptxport.devicetests.integer.IntegerType.U16;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
  private final Formulas formulas = new Formulas();

  @Test
  void sumsQuotientsAndExtremes() {
    for (IntegerType t : IntegerType.values()) {
      binary("add", t, BigInteger::add);
      binary("sub", t, BigInteger::subtract);
      binary("min", t, BigInteger::min);
      binary("max", t, BigInteger::max);
      binary("div", t, (a, b) -> b.signum() == 0 ? BigInteger.ONE.negate() : a.divide(b));
      binary("rem", t, (a, b) -> b.signum() == 0 ? BigInteger.ONE.negate() : a.remainder(b));
      formulas.add(
          t.in("sad.$T d$N, a$N, b$N, c$N"),
          in -> t.of(in.a()).subtract(t.of(in.b())).abs().longValue() + in.c());
      if (t.signed()) {
        formulas.add(t.in("abs.$T d$N, a$N"), in -> t.of(in.a()).abs().longValue());
        formulas.add(t.in("neg.$T d$N, a$N"), in -> -in.a());
      }
    }
    binary("add.sat", S32, (a, b) -> BigInteger.valueOf(S32.clamp(a.add(b), 32)));
    binary("sub.sat", S32, (a, b) -> BigInteger.valueOf(S32.clamp(a.subtract(b), 32)));
    binary("min.relu", S32, (a, b) -> a.min(b).max(BigInteger.ZERO));
    binary("max.relu", S32, (a, b) -> a.max(b).max(BigInteger.ZERO));
    for (IntegerType t : List.of(U16, S16)) {
      pairwise("add", t, Long::sum);
      pairwise("min", t, Math::min);
      pairwise("max", t, Math::max);
    }
    pairwise("min.relu", S16, (a, b) -> Math.max(0, Math.min(a, b)));
    pairwise("max.relu", S16, (a, b) -> Math.max(0, Math.max(a, b)));
    formulas.verify();
  }

  @Test
  void products() {
    for (IntegerType t : IntegerType.values()) {
      product("mul.lo.$T d$N, a$N, b$N", "c$N", t, in -> in.a() * in.b());
      product("mul.hi.$T d$N, a$N, b$N", "c$N", t, in -> high(t, in));
      if (t.bits() < 64) {
        product(
            "mul.wide.$T d$W, a$N, b$N",
            "c$W",
            t,
            in -> t.of(in.a()).multiply(t.of(in.b())).longValue());
      }
    }
    for (IntegerType t : IntegerType.WORDS) {
      product("mul24.lo.$T d32, a32, b32", "c32", t, in -> of24Bits(t, in));
      product("mul24.hi.$T d32, a32, b32", "c32", t, in -> of24Bits(t, in) >> 16);
      for (IntegerType u : IntegerType.WORDS) {
        dot("dp4a", t, u, 4, 0);
        dot("dp2a.lo", t, u, 2, 0);
        dot("dp2a.hi", t, u, 2, 2);
      }
    }
    formulas.add(
        "mad.hi.sat.s32 d32, a32, b32, c32",
        in -> S32.clamp(S32.of(high(S32, in)).add(S32.of(in.c())), 32));
    formulas.add(
        "mad24.hi.sat.s32 d32, a32, b32, c32",
        in -> S32.clamp(S32.of(of24Bits(S32, in) >> 16).add(S32.of(in.c())), 32));
    formulas.verify();
  }

  @Test
  void carryChains() {
    for (IntegerType t : IntegerType.WORDS_AND_LONGS) {
      IntegerType u = IntegerType.valueOf("U" + t.bits());
      chain("add", "", t, in -> u.of(in.a()).add(u.of(in.b())));
      chain("sub", "", t, in -> u.of(in.a()).subtract(u.of(in.b())));
      chain("mad", ".lo", t, in -> u.of(in.a() * in.b()).add(u.of(in.e())));
      chain("mad", ".hi", t, in -> u.of(high(t, in)).add(u.of(in.e())));
    }
    formulas.add(
        "sub.cc.u32 x32, a32, b32; addc.u32 d32, 0, 0",
        in -> Integer.compareUnsigned((int) in.a(), (int) in.b()) < 0 ? 0 : 1);
    formulas.add(
        "add.cc.u32 x32, 0, 0; @pc add.cc.u32 x32, -1, 1; addc.u32 d32, a32, 0",
        in -> in.a() + (in.c() & 1));
    formulas.verify();
  }

  private interface Exact {
    BigInteger apply(Formulas.Inputs in);
  }

  /** Checks the result and the carry out, with and without a carry in, which is {@code c}'s bit. */
  private void chain(String opcode, String half, IntegerType t, Exact exact) {
    boolean subtracts = opcode.equals("sub");
    String operands = ".$T d$N, a$N, b$N" + (half.isEmpty() ? "" : ", e$N");
    String carryIn =
        "selp.b32 x32, 1, 0, pc; "
            + (subtracts ? "sub.cc.u32 x32, 0, x32; " : "add.cc.u32 x32, x32, -1; ");
    String carryOut = subtracts ? "; subc.u32 d32, 0, 0" : "; addc.u32 d32, 0, 0";
    Exact carried =
        in -> exact.apply(in).add(BigInteger.valueOf(subtracts ? -(in.c() & 1) : in.c() & 1));
    formulas.add(t.in(opcode + half + ".cc" + operands), in -> exact.apply(in).longValue());
    formulas.add(
        t.in(opcode + half + ".cc" + operands + carryOut),
        in -> exact.apply(in).shiftRight(t.bits()).longValue());
    formulas.add(
        t.in(carryIn + opcode + "c" + half + operands), in -> carried.apply(in).longValue());
    formulas.add(
        t.in(carryIn + opcode + "c" + half + ".cc" + operands + carryOut),
        in -> carried.apply(in).shiftRight(t.bits()).longValue());
  }

  private void binary(String opcode, IntegerType t, BinaryOperator<BigInteger> exact) {
    formulas.add(
        t.in(opcode + ".$T d$N, a$N, b$N"),
        in -> exact.apply(t.of(in.a()), t.of(in.b())).longValue());
  }

  private void pairwise(String opcode, IntegerType t, LongBinaryOperator exact) {
    formulas.add(
        t.in(opcode + ".$Tx2 d32, a32, b32"),
        in ->
            (exact.applyAsLong(t.field(in.a(), 0, 16), t.field(in.b(), 0, 16)) & 0xffff)
                | (exact.applyAsLong(t.field(in.a(), 16, 16), t.field(in.b(), 16, 16)) << 16));
  }

  private void product(String multiply, String addend, IntegerType t, Formulas.Oracle oracle) {
    formulas.add(t.in(multiply), oracle);
    formulas.add(
        t.in(multiply.replace("mul", "mad") + ", " + addend), in -> oracle.apply(in) + in.c());
  }

  private void dot(String opcode, IntegerType t, IntegerType u, int terms, int firstByte) {
    formulas.add(
        "%s.%s.%s d32, a32, b32, c32".formatted(opcode, t, u),
        in -> {
          long sum = in.c();
          for (int i = 0; i < terms; i++) {
            sum +=
                t.field(in.a(), i * 32 / terms, 32 / terms)
                    * u.field(in.b(), 8 * (firstByte + i), 8);
          }
          return sum;
        });
  }

  private static long high(IntegerType t, Formulas.Inputs in) {
    return t.of(in.a()).multiply(t.of(in.b())).shiftRight(t.bits()).longValue();
  }

  private static long of24Bits(IntegerType t, Formulas.Inputs in) {
    return t.field(in.a(), 0, 24) * t.field(in.b(), 0, 24);
  }
}
