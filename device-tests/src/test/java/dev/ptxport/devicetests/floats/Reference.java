package dev.ptxport.devicetests.floats;

import dev.ptxport.devicetests.sweep.Statement;
import dev.ptxport.translator.syntax.PtxType;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What the ISA says that a floating-point instruction or a conversion gives. */
final class Reference {
  static final Set<String> OPCODES =
      Set.of(
          "add",
          "sub",
          "mul",
          "fma",
          "mad",
          "div",
          "rcp",
          "sqrt",
          "rsqrt",
          "sin",
          "cos",
          "lg2",
          "ex2",
          "tanh",
          "neg",
          "abs",
          "copysign",
          "min",
          "max",
          "testp",
          "set",
          "setp",
          "cvt");

  private static final long HIGH_WORD = -1L << 32;

  private final String opcode;
  private final List<String> modifiers;
  private final Set<String> present;
  private final PtxType to;
  private final PtxType from;
  private final Format format;
  private final String rounding;

  Reference(Statement statement) {
    opcode = statement.opcode();
    modifiers = statement.modifiers();
    present = Set.copyOf(modifiers);
    List<PtxType> types = modifiers.stream().map(PtxType::named).filter(Objects::nonNull).toList();
    to = types.getFirst();
    from = types.getLast();
    format = Format.of(to);
    rounding =
        Stream.of("rz", "rm", "rp", "rna")
            .filter(mode -> has(mode) || has(mode + "i"))
            .findFirst()
            .orElse("rn");
  }

  /** The destination's bits. A predicate is 0 or 1, and a second one is the next bit. */
  long result(List<PtxType> types, long[] in) {
    if (opcode.equals("set") || opcode.equals("setp")) {
      return comparison(in);
    }
    if (opcode.equals("testp")) {
      return hasProperty(format.decode(in[0])) ? 1 : 0;
    }
    if (has("pack")) {
      long first = ((in.length > 2 ? in[2] : 0) << to.bits()) | clamp(integer(types.get(0), in[0]));
      return ((first << to.bits()) | clamp(integer(types.get(1), in[1]))) & 0xffffffffL;
    }
    long packed = 0;
    for (int lane = 0; lane < lanes(to); lane++) {
      long bits = opcode.equals("cvt") ? convert(in, lane) : compute(types, in, lane);
      packed |= bits << (lane * width(to));
    }
    return format == Format.TF32 ? packed << 13 : packed;
  }

  /** Allows for the error of an approximation, and for any NaN where the ISA names none. */
  boolean matches(long expected, long actual) {
    if (expected == actual) {
      return true;
    }
    if (format == null
        || format == Format.TF32
        || opcode.startsWith("set")
        || opcode.equals("testp")) {
      return false;
    }
    boolean anyNan = width(to) >= 32 && !has("NaN") && !isGross() && !isBitwise();
    for (int lane = 0; lane < lanes(to); lane++) {
      long wanted = element(to, expected, lane);
      long found = element(to, actual, lane);
      boolean close =
          Double.isNaN(format.decode(wanted))
              ? wanted == found || (anyNan && Double.isNaN(format.decode(found)))
              : Long.compareUnsigned(found - wanted + ulps(), 2L * ulps()) <= 0;
      if (!close) {
        return false;
      }
    }
    return true;
  }

  private int ulps() {
    if (!(has("approx") || has("full")) || isGross()) {
      return 0;
    }
    return switch (opcode) {
      // OpenCL's bound, which Intel's runtime uses up on AVX2. The ISA allows 2^-11.
      case "tanh" -> format == Format.F32 ? 5 : 1;
      case "div", "ex2", "lg2", "sin", "cos" -> format == Format.F32 ? 2 : 1;
      default -> 1;
    };
  }

  private long compute(List<PtxType> types, long[] in, int lane) {
    var x = new double[3];
    for (int i = 0; i < in.length; i++) {
      x[i] = source(types.get(i), isGross() ? in[i] & HIGH_WORD : in[i], lane);
    }
    if (isBitwise()) {
      long bits = element(to, in[in.length - 1], lane);
      bits = x[in.length - 1] == 0 ? bits & format.sign() : bits;
      return switch (opcode) {
        case "neg" -> bits ^ format.sign();
        case "abs" -> format == Format.F64 && Double.isNaN(x[0]) ? bits : bits & ~format.sign();
        default -> (bits & ~format.sign()) | (in[0] & format.sign());
      };
    }
    double result =
        switch (opcode) {
          case "add" -> fma(x[0], 1, x[1]);
          case "sub" -> fma(x[1], -1, x[0]);
          case "mul" -> x[0] == 0 || x[1] == 0 ? x[0] * x[1] : fma(x[0], x[1], 0);
          case "fma", "mad" -> fma(x[0], x[1], x[2]);
          case "div" ->
              has("approx") && Math.abs(x[1]) > 0x1p126
                  ? x[0] * Math.copySign(0, x[1])
                  : div(x[0], x[1]);
          case "rcp" -> div(1, x[0]);
          case "sqrt" ->
              isOrdinary(x[0]) && x[0] > 0
                  ? format.round(Exact.of(x[0]).root(), rounding)
                  : Math.sqrt(x[0]);
          case "min", "max" -> extreme(x, in.length);
          default -> format.round(function(x[0]), "rn");
        };
    if (has("xorsign") && (element(to, in[0] ^ in[1], lane) & format.sign()) != 0) {
      result = -result;
    }
    return finish(has("ftz") ? format.flush(result) : result) & (isGross() ? HIGH_WORD : -1);
  }

  private double function(double x) {
    return switch (opcode) {
      case "rsqrt" -> 1 / Math.sqrt(x);
      case "sin" -> Math.sin(x);
      case "cos" -> Math.cos(x);
      case "lg2" -> Math.log(x) / Math.log(2);
      case "ex2" -> Math.pow(2, x);
      default -> Math.tanh(x);
    };
  }

  private double fma(double a, double b, double c) {
    if (!Double.isFinite(a) || !Double.isFinite(b) || !Double.isFinite(c)) {
      return Math.fma(a, b, c);
    }
    Exact sum = Exact.of(a).times(Exact.of(b)).plus(Exact.of(c));
    if (sum.signum() != 0) {
      return format.round(sum, rounding);
    }
    boolean productIsMinus = Math.copySign(1, a) * Math.copySign(1, b) < 0;
    boolean addendIsMinus = Math.copySign(1, c) < 0;
    return (productIsMinus == addendIsMinus ? addendIsMinus : rounding.equals("rm")) ? -0.0 : 0.0;
  }

  private double div(double a, double b) {
    return isOrdinary(a) && isOrdinary(b)
        ? format.round(Exact.of(a).over(Exact.of(b)), rounding)
        : a / b;
  }

  private double extreme(double[] x, int count) {
    double result = has("abs") ? Math.abs(x[0]) : x[0];
    for (int i = 1; i < count; i++) {
      double next = has("abs") ? Math.abs(x[i]) : x[i];
      double both = opcode.equals("min") ? Math.min(result, next) : Math.max(result, next);
      result = !Double.isNaN(both) || has("NaN") ? both : Double.isNaN(next) ? result : next;
    }
    return result;
  }

  private long convert(long[] in, int lane) {
    if (from.isInteger()) {
      BigInteger whole = integer(from, in[0]);
      if (format == null) {
        return has("sat") ? clamp(whole) : element(to, whole.longValue(), 0);
      }
      return finish(format.round(new Exact(whole, 0), rounding));
    }
    double x = in.length > 1 ? source(from, in[1 - lane], 0) : source(from, in[0], lane);
    if (format == null) {
      if (Double.isNaN(x)) {
        return from == PtxType.F64 || to.bits() == 64 ? 1L << (to.bits() - 1) : 0;
      }
      return clamp(Exact.of(Math.clamp(x, -0x1p70, 0x1p70)).inUnits(0, rounding));
    }
    if (isOrdinary(x) && (has("rni") || has(rounding + "i"))) {
      x = Math.copySign(Exact.of(x).inUnits(0, rounding).doubleValue(), x);
    }
    double rounded =
        has("rs") && isOrdinary(x)
            ? stochastic(x, in[2] >>> (16 * lane))
            : format.round(format == Format.UE8M0 ? Math.abs(x) : x, rounding);
    return finish(has("ftz") && format == Format.F32 ? format.flush(rounded) : rounded);
  }

  private double stochastic(double x, long random) {
    int randomBits = 23 - format.fractionBits;
    int unit = Math.max(Math.getExponent(x), 1 - format.bias()) - format.fractionBits;
    double noise = Math.scalb((double) (random & ((1 << randomBits) - 1)), unit - randomBits);
    BigInteger units = Exact.of(Math.abs(x)).plus(Exact.of(noise)).inUnits(unit, "rz");
    return Math.copySign(Math.scalb(units.doubleValue(), unit), x);
  }

  private long finish(double number) {
    double x = number;
    if (has("sat")) {
      x = x > 0 ? Math.min(x, 1) : 0;
    }
    if (has("relu")) {
      x = Math.max(x, 0);
    }
    return format.encode(has("satfinite") ? Math.clamp(x, -format.greatest, format.greatest) : x);
  }

  private long comparison(long[] in) {
    boolean pair = lanes(from) == 2;
    boolean first = holds(source(from, in[0], 0), source(from, in[1], 0));
    boolean second = pair ? holds(source(from, in[0], 1), source(from, in[1], 1)) : !first;
    int width = opcode.equals("setp") ? 1 : pair ? 16 : to.bits();
    long truth = width > 1 && format != null ? format.encode(1) : (1L << width) - 1;
    return (combined(first, in) ? truth : 0) | (pair && combined(second, in) ? truth << width : 0);
  }

  private boolean combined(boolean outcome, long[] in) {
    boolean other = in.length > 2 && (in[2] & 1) != 0;
    return has("and") ? outcome && other : has("or") ? outcome || other : outcome != other;
  }

  private boolean holds(double a, double b) {
    String relation = modifiers.getFirst();
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return relation.endsWith("u") || relation.equals("nan");
    }
    return switch (relation) {
      case "eq", "equ" -> a == b;
      case "ne", "neu" -> a != b;
      case "lt", "ltu" -> a < b;
      case "le", "leu" -> a <= b;
      case "gt", "gtu" -> a > b;
      case "ge", "geu" -> a >= b;
      default -> relation.equals("num");
    };
  }

  private boolean hasProperty(double x) {
    return switch (modifiers.getFirst()) {
      case "finite" -> Double.isFinite(x);
      case "infinite" -> Double.isInfinite(x);
      case "number" -> !Double.isNaN(x);
      case "notanumber" -> Double.isNaN(x);
      case "normal" -> Double.isFinite(x) && format.flush(x) == x;
      default -> x != 0 && format.flush(x) == 0;
    };
  }

  private double source(PtxType type, long bits, int lane) {
    Format own = Format.of(type);
    double number = own.decode(element(type, bits, lane));
    return has("ftz") && (own == Format.F32 || !opcode.equals("cvt")) ? own.flush(number) : number;
  }

  private long clamp(BigInteger whole) {
    boolean signed = to.name().startsWith("S");
    BigInteger limit = BigInteger.ONE.shiftLeft(signed ? to.bits() - 1 : to.bits());
    BigInteger least = signed ? limit.negate() : BigInteger.ZERO;
    return element(to, whole.max(least).min(limit.subtract(BigInteger.ONE)).longValue(), 0);
  }

  private static BigInteger integer(PtxType type, long bits) {
    BigInteger signed = BigInteger.valueOf(bits << -type.bits() >> -type.bits());
    return type.isSigned() ? signed : signed.mod(BigInteger.ONE.shiftLeft(type.bits()));
  }

  static int lanes(PtxType type) {
    return type.name().endsWith("X2") ? 2 : 1;
  }

  static int width(PtxType type) {
    return type.bits() / lanes(type);
  }

  private static long element(PtxType type, long bits, int lane) {
    return (bits >>> (lane * width(type))) & (-1L >>> -width(type));
  }

  private static boolean isOrdinary(double x) {
    return x != 0 && Double.isFinite(x);
  }

  private boolean isBitwise() {
    return opcode.equals("neg") || opcode.equals("abs") || opcode.equals("copysign");
  }

  private boolean isGross() {
    return has("approx") && has("ftz") && has("f64");
  }

  private boolean has(String modifier) {
    return present.contains(modifier);
  }
}
