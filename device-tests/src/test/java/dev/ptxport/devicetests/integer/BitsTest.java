package dev.ptxport.devicetests.integer;

import static dev.ptxport.devicetests.integer.IntegerType.U16;
import static dev.ptxport.devicetests.integer.IntegerType.U32;
import static dev.ptxport.devicetests.integer.IntegerType.U64;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The oracles go bit by bit, as the ISA's own definitions do. */
class BitsTest {
  private static final Map<String, LongUnaryOperator> AMOUNTS =
      Map.of("clamp", n -> Math.min(n & 0xffff_ffffL, 32), "wrap", n -> n & 31);

  /** The source of each byte, the highest first, for each value of the selector. */
  private static final Map<String, List<String>> PERMUTATIONS =
      Map.of(
          "f4e", List.of("3210", "4321", "5432", "6543"),
          "b4e", List.of("5670", "6701", "7012", "0123"),
          "rc8", List.of("0000", "1111", "2222", "3333"),
          "ecl", List.of("3210", "3211", "3222", "3333"),
          "ecr", List.of("0000", "1110", "2210", "3210"),
          "rc16", List.of("1010", "3232", "1010", "3232"));

  private final Formulas formulas = new Formulas();

  @Test
  void logicAndShifts() {
    for (IntegerType t : List.of(U16, U32, U64)) {
      formulas.add(t.in("and.b$N d$N, a$N, b$N"), in -> in.a() & in.b());
      formulas.add(t.in("or.b$N d$N, a$N, b$N"), in -> in.a() | in.b());
      formulas.add(t.in("xor.b$N d$N, a$N, b$N"), in -> in.a() ^ in.b());
      formulas.add(t.in("not.b$N d$N, a$N"), in -> ~in.a());
      formulas.add(t.in("cnot.b$N d$N, a$N"), in -> t.of(in.a()).signum() == 0 ? 1 : 0);
      formulas.add(
          t.in("shl.b$N d$N, a$N, b32"),
          in -> t.of(in.a()).shiftLeft(distance(in.b())).longValue());
      formulas.add(
          t.in("shr.b$N d$N, a$N, b32"),
          in -> t.of(in.a()).shiftRight(distance(in.b())).longValue());
    }
    for (IntegerType t : IntegerType.values()) {
      formulas.add(
          t.in("shr.$T d$N, a$N, b32"),
          in -> t.of(in.a()).shiftRight(distance(in.b())).longValue());
    }
    AMOUNTS.forEach((mode, amount) -> {
      formulas.add(
          "shf.l.%s.b32 d32, a32, b32, c32".formatted(mode),
          in -> joined(in.a(), in.b()) << amount.applyAsLong(in.c()) >>> 32);
      formulas.add(
          "shf.r.%s.b32 d32, a32, b32, c32".formatted(mode),
          in -> joined(in.a(), in.b()) >>> amount.applyAsLong(in.c()));
      formulas.add(
          "shf.l.%s.b32 d32, a32, a32, b32".formatted(mode),
          in -> Integer.rotateLeft((int) in.a(), (int) amount.applyAsLong(in.b())));
      formulas.add(
          "shf.r.%s.b32 d32, a32, a32, b32".formatted(mode),
          in -> Integer.rotateRight((int) in.a(), (int) amount.applyAsLong(in.b())));
    });
    formulas.verify();
  }

  @Test
  void everyTruthTable() {
    for (int first = 0; first < 256; first += 16) {
      List<Integer> tables = IntStream.range(first, first + 16).boxed().toList();
      var sum = new StringBuilder("mov.b32 d32, 0");
      tables.forEach(table ->
          sum.append("; lop3.b32 x32, a32, b32, c32, " + table + "; mad.lo.u32 d32, d32, 31, x32"));
      formulas.add(
          sum.toString(),
          in ->
              tables.stream()
                  .mapToLong(table -> lookUp(table, in))
                  .reduce(0, (hash, x) -> hash * 31 + x));
    }
    formulas.add(
        "lop3.and.b32 _|p, a32, b32, c32, 0x80, pc; selp.b32 d32, 1, 0, p",
        in -> lookUp(0x80, in) != 0 && in.predicate() ? 1 : 0);
    formulas.add(
        "lop3.or.b32 x32|p, a32, b32, c32, 0x40, !pc; selp.b32 d32, x32, 7, p",
        in -> lookUp(0x40, in) != 0 || !in.predicate() ? lookUp(0x40, in) : 7);
    formulas.verify();
  }

  @Test
  void fields() {
    for (IntegerType t : List.of(U32, U64)) {
      formulas.add(t.in("popc.b$N d32, a$N"), in -> t.of(in.a()).bitCount());
      formulas.add(t.in("clz.b$N d32, a$N"), in -> t.bits() - t.of(in.a()).bitLength());
      formulas.add(t.in("brev.b$N d$N, a$N"), in -> Long.reverse(in.a()) >>> (64 - t.bits()));
      formulas.add(t.in("bfi.b$N d$N, a$N, b$N, c32, e32"), BitsTest::insert);
    }
    for (IntegerType t : IntegerType.WORDS_AND_LONGS) {
      formulas.add(t.in("bfind.$T d32, a$N"), in -> t.of(in.a()).bitLength() - 1);
      formulas.add(
          t.in("bfind.shiftamt.$T d32, a$N"),
          in -> t.of(in.a()).bitLength() == 0 ? -1 : t.bits() - t.of(in.a()).bitLength());
      formulas.add(
          t.in("bfe.$T d$N, a$N, b32, c32"), in -> extract(t, in.a(), in.b() & 255, in.c() & 255));
    }
    AMOUNTS.forEach((mode, amount) -> {
      for (IntegerType t : IntegerType.WORDS) {
        formulas.add(
            t.in("szext." + mode + ".$T d32, a32, b32"),
            in -> extract(t, in.a(), 0, amount.applyAsLong(in.b())));
      }
      formulas.add(
          "bmsk.%s.b32 d32, a32, b32".formatted(mode),
          in -> ((1L << amount.applyAsLong(in.b())) - 1) << amount.applyAsLong(in.a()));
    });
    formulas.add(
        "and.b32 x32, c32, 31; fns.b32 d32, a32, x32, b32",
        in -> nthSetBit(in.a(), (int) in.c() & 31, (int) in.b()));
    formulas.add("prmt.b32 d32, a32, b32, c32", in -> permute(in, in.c()));
    PERMUTATIONS.forEach((mode, sources) ->
        formulas.add(
            "prmt.b32.%s d32, a32, b32, c32".formatted(mode),
            in -> permute(in, Long.parseLong(sources.get((int) in.c() & 3), 16))));
    formulas.verify();
  }

  private static long lookUp(int table, Formulas.Inputs in) {
    return bits(
        32,
        i -> bit(table, 4 * ((in.a() >> i) & 1) + 2 * ((in.b() >> i) & 1) + ((in.c() >> i) & 1)));
  }

  private static long extract(IntegerType t, long a, long position, long length) {
    int top = t.bits() - 1;
    boolean sign = t.signed() && length > 0 && bit(a, Math.min(position + length - 1, top));
    return bits(t.bits(), i -> (i < length && position + i <= top) ? bit(a, position + i) : sign);
  }

  private static long insert(Formulas.Inputs in) {
    long position = in.c() & 255;
    return bits(
        64,
        i ->
            (i >= position && i < position + (in.e() & 255))
                ? bit(in.a(), i - position)
                : bit(in.b(), i));
  }

  private static long nthSetBit(long mask, int base, int offset) {
    if (offset == 0) {
      return bit(mask, base) ? base : -1;
    }
    return IntStream.iterate(base, at -> at >= 0 && at < 32, at -> at + Integer.signum(offset))
        .filter(at -> bit(mask, at))
        .skip(Math.abs((long) offset) - 1)
        .findFirst()
        .orElse(-1);
  }

  private static long permute(Formulas.Inputs in, long selectors) {
    return bits(
        32,
        i -> {
          long selector = selectors >> (i / 8 * 4);
          return bit(joined(in.a(), in.b()), 8 * (selector & 7) + (bit(selector, 3) ? 7 : i % 8));
        });
  }

  private static long joined(long low, long high) {
    return (high << 32) | (low & 0xffff_ffffL);
  }

  private static int distance(long amount) {
    return U32.of(amount).min(BigInteger.valueOf(64)).intValue();
  }

  private static boolean bit(long word, long position) {
    return ((word >> position) & 1) != 0;
  }

  private static long bits(int width, IntPredicate isSet) {
    long word = 0;
    for (int i = 0; i < width; i++) {
      word |= isSet.test(i) ? 1L << i : 0;
    }
    return word;
  }
}
