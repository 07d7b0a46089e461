package dev.ptxport.devicetests.integer;

import static dev.ptxport.devicetests.integer.IntegerType.S32;
import static dev.ptxport.devicetests.integer.IntegerType.U32;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Each opcode runs in a seeded sample of its many forms. */
class VideoTest {
  private static final int FORMS_OF_EACH = 12;

  private record Operation(String opcode, String modifier, LongBinaryOperator exact) {
    boolean compares() {
      return opcode.equals("vset");
    }
  }

  private static final List<Operation> ARITHMETIC =
      List.of(
          new Operation("vadd", "", Long::sum),
          new Operation("vsub", "", (a, b) -> a - b),
          new Operation("vabsdiff", "", (a, b) -> Math.abs(a - b)),
          new Operation("vmin", "", Math::min),
          new Operation("vmax", "", Math::max));

  /** The ISA's intermediate results have 34 bits. */
  private static final List<Operation> SHIFTS =
      List.of(
          new Operation("vshl", ".clamp", (a, b) -> S32.field(a << Math.min(b, 32), 0, 34)),
          new Operation("vshl", ".wrap", (a, b) -> S32.field(a << (b & 31), 0, 34)),
          new Operation("vshr", ".clamp", (a, b) -> a >> Math.min(b, 32)),
          new Operation("vshr", ".wrap", (a, b) -> a >> (b & 31)));

  private static final Operation AVERAGE =
      new Operation("vavrg", "", (a, b) -> (a + b + (a + b >= 0 ? 1 : 0)) >> 1);

  private final Formulas formulas = new Formulas();
  private final SplittableRandom random = new SplittableRandom(2);

  @Test
  void scalar() {
    for (int i = 0; i < FORMS_OF_EACH; i++) {
      ARITHMETIC.forEach(operation -> scalar(operation, type()));
      SHIFTS.forEach(operation -> scalar(operation, U32));
      scalar(comparison(i), type());
    }
    formulas.verify();
  }

  private void scalar(Operation operation, IntegerType bType) {
    IntegerType dType = operation.compares() ? U32 : type();
    IntegerType aType = type();
    boolean saturates = !operation.compares() && random.nextBoolean();
    String dPart = part();
    String aPart = part();
    String bPart = part();
    String secondary = dPart.isEmpty() ? pick("", ".add", ".min", ".max") : "";
    formulas.add(
        "%s%s.%s.%s%s%s%s d32%s, a32%s, b32%s%s"
            .formatted(
                operation.opcode(),
                operation.compares() ? "" : "." + dType,
                aType,
                bType,
                saturates ? ".sat" : "",
                operation.modifier(),
                secondary,
                dPart,
                aPart,
                bPart,
                (dPart + secondary).isEmpty() ? "" : ", c32"),
        in -> {
          long exact =
              operation
                  .exact()
                  .applyAsLong(select(aType, in.a(), aPart), select(bType, in.b(), bPart));
          long result =
              S32.field(
                  saturates ? dType.clamp(BigInteger.valueOf(exact), length(dPart)) : exact, 0, 33);
          long c = select(dType, in.c(), "");
          return switch (secondary) {
            case ".add" -> result + c;
            case ".min" -> Math.min(result, c);
            case ".max" -> Math.max(result, c);
            default -> merge(c, result, position(dPart), length(dPart));
          };
        });
  }

  @Test
  void multiplyAdd() {
    for (String signs : List.of("+++", "-++", "+-+", "--+", "++-", "---", "po")) {
      for (IntegerType aType : IntegerType.WORDS) {
        multiplyAdd(signs, aType, U32, ".sat", "", "");
        multiplyAdd(signs, aType, type(), "", "", "");
        multiplyAdd(signs, aType, type(), pick("", ".sat"), part(), part());
      }
    }
    formulas.verify();
  }

  private void multiplyAdd(
      String signs,
      IntegerType aType,
      IntegerType bType,
      String saturation,
      String aPart,
      String bPart) {
    boolean plusOne = signs.equals("po");
    List<String> minus =
        (plusOne ? "+++" : signs).chars().mapToObj(c -> c == '-' ? "-" : "").toList();
    boolean negatesProduct = !minus.get(0).equals(minus.get(1));
    boolean negatesAddend = !minus.get(2).isEmpty();
    IntegerType result =
        aType.signed() || bType.signed() || negatesProduct || negatesAddend ? S32 : U32;
    int scale = pick(0, 7, 15);
    formulas.add(
        "vmad.%s.%s.%s%s%s%s d32, %sa32%s, %sb32%s, %sc32"
            .formatted(
                type(),
                aType,
                bType,
                plusOne ? ".po" : "",
                saturation,
                scale == 0 ? "" : ".shr" + scale,
                minus.get(0),
                aPart,
                minus.get(1),
                bPart,
                minus.get(2)),
        in -> {
          BigInteger product =
              BigInteger.valueOf(select(aType, in.a(), aPart))
                  .multiply(BigInteger.valueOf(select(bType, in.b(), bPart)));
          BigInteger sum =
              (negatesProduct ? product.not() : product)
                  .add(result.of(negatesAddend ? ~in.c() : in.c()))
                  .add(BigInteger.valueOf(plusOne || negatesProduct || negatesAddend ? 1 : 0))
                  .shiftRight(scale);
          return saturation.isEmpty() ? sum.longValue() : result.clamp(sum, 32);
        });
  }

  @Test
  void simd() {
    for (int i = 0; i < FORMS_OF_EACH; i++) {
      int lanes = i < FORMS_OF_EACH / 2 ? 2 : 4;
      ARITHMETIC.forEach(operation -> simd(operation, lanes));
      simd(AVERAGE, lanes);
      simd(comparison(i), lanes);
    }
    formulas.verify();
  }

  private void simd(Operation operation, int lanes) {
    IntegerType dType = type();
    IntegerType aType = type();
    IntegerType bType = type();
    int length = 32 / lanes;
    String finish = operation.compares() ? pick("", ".add") : pick("", ".sat", ".add");
    String mask = pick("", lanes == 2 ? pick(".h0", ".h1", ".h10") : pick(".b2", ".b30", ".b321"));
    String aSources = sources(lanes);
    String bSources = sources(lanes);
    formulas.add(
        "%s%d%s.%s.%s%s%s d32%s, a32%s, b32%s, c32"
            .formatted(
                operation.opcode(),
                lanes,
                operation.compares() ? "" : "." + dType,
                aType,
                bType,
                operation.modifier(),
                finish,
                mask,
                aSources,
                bSources),
        in -> {
          long both = (in.b() << 32) | (in.a() & 0xffff_ffffL);
          long result = in.c();
          for (int lane = 0; lane < lanes; lane++) {
            long a = aType.field(both, length * source(aSources, lane, lane), length);
            long b = bType.field(both, length * source(bSources, lane, lanes + lane), length);
            long exact = operation.exact().applyAsLong(a, b);
            long part =
                finish.equals(".sat") ? dType.clamp(BigInteger.valueOf(exact), length) : exact;
            if (mask.isEmpty() || mask.contains("" + lane)) {
              result =
                  finish.equals(".add")
                      ? result + part
                      : merge(result, part, lane * length, length);
            }
          }
          return result;
        });
  }

  private static Operation comparison(int index) {
    List<Relation> relations = List.copyOf(EnumSet.range(Relation.EQ, Relation.GE));
    Relation relation = relations.get(index % relations.size());
    return new Operation(
        "vset", "." + relation, (a, b) -> relation.holds(Long.compare(a, b)) ? 1 : 0);
  }

  private String sources(int lanes) {
    String digits =
        random.ints(lanes, 0, 2 * lanes).mapToObj(Integer::toString).collect(Collectors.joining());
    return pick("", (lanes == 2 ? ".h" : ".b") + digits);
  }

  private static int source(String selector, int lane, int usual) {
    return selector.isEmpty() ? usual : selector.charAt(selector.length() - 1 - lane) - '0';
  }

  private String part() {
    return pick("", pick(".b0", ".b1", ".b2", ".b3", ".h0", ".h1"));
  }

  private static long select(IntegerType type, long word, String part) {
    return type.field(word, position(part), length(part));
  }

  private static int length(String part) {
    return part.isEmpty() ? 32 : part.startsWith(".b") ? 8 : 16;
  }

  private static int position(String part) {
    return part.isEmpty() ? 0 : (part.charAt(2) - '0') * length(part);
  }

  private static long merge(long whole, long part, int position, int length) {
    long mask = ((1L << length) - 1) << position;
    return (whole & ~mask) | ((part << position) & mask);
  }

  private IntegerType type() {
    return pick(U32, S32);
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
