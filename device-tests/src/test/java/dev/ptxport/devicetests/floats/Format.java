package dev.ptxport.devicetests.floats;

import dev.ptxport.translator.syntax.PtxType;
import java.util.Arrays;

/** The floating-point formats, by their values rather than by tricks with their bits. */
enum Format {
  F64(11, 52, Double.MAX_VALUE),
  F32(8, 23, Float.MAX_VALUE),
  TF32(8, 10, 0x1.ffcp127),
  BF16(8, 7, 0x1.fep127),
  F16(5, 10, 65504),
  E5M2(5, 2, 57344),
  E4M3(4, 3, 448),
  E3M2(3, 2, 28),
  E2M3(2, 3, 7.5),
  E2M1(2, 1, 6),
  UE8M0(8, 0, 0x1p127);

  private static final Format[] OF_TYPE =
      Arrays.stream(PtxType.values())
          .map(type ->
              Arrays.stream(values())
                  .filter(format -> type.name().startsWith(format.name()))
                  .findFirst()
                  .orElse(null))
          .toArray(Format[]::new);

  final int exponentBits;
  final int fractionBits;
  final double greatest;

  Format(int exponentBits, int fractionBits, double greatest) {
    this.exponentBits = exponentBits;
    this.fractionBits = fractionBits;
    this.greatest = greatest;
  }

  /** Of a type or its elements; null for one that holds no floats. */
  @SuppressWarnings("EnumOrdinal")
  static Format of(PtxType type) {
    return OF_TYPE[type.ordinal()];
  }

  long sign() {
    return 1L << (exponentBits + fractionBits);
  }

  long nan() {
    return sign() - 1;
  }

  int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  double decode(long bits) {
    long code = bits & nan();
    if (this == UE8M0) {
      return code == nan() ? Double.NaN : Math.scalb(1.0, (int) code - bias());
    }
    int field = (int) (code >> fractionBits);
    long fraction = code & ((1L << fractionBits) - 1);
    long significand = field == 0 ? fraction : fraction + (1L << fractionBits);
    double size = Math.scalb((double) significand, Math.max(field, 1) - bias() - fractionBits);
    if (size > greatest) {
      size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    return (bits & sign()) == 0 ? size : -size;
  }

  /** The bits of a number that the format has. */
  long encode(double number) {
    if (Double.isNaN(number)) {
      return nan();
    }
    double size = Math.abs(number);
    if (this == UE8M0) {
      return size > greatest ? nan() : Math.max(Math.getExponent(size) + bias(), 0);
    }
    long sign = Math.copySign(1, number) < 0 ? sign() : 0;
    if (size > greatest) {
      return sign | (encode(greatest) + 1);
    }
    int exponent = Math.max(Math.getExponent(size), 1 - bias());
    long significand = (long) Math.scalb(size, fractionBits - exponent);
    return sign | (((exponent + bias() - 1L) << fractionBits) + significand);
  }

  double round(double number, String rounding) {
    return number == 0 || !Double.isFinite(number) ? number : round(Exact.of(number), rounding);
  }

  double round(Exact number, String rounding) {
    int unit = Math.max(number.magnitude(), this == UE8M0 ? -bias() : 1 - bias()) - fractionBits;
    double size = Math.scalb(number.inUnits(unit, rounding).abs().doubleValue(), unit);
    if (size > greatest) {
      boolean inward = rounding.equals("rz") || rounding.equals(number.signum() < 0 ? "rp" : "rm");
      size = inward ? greatest : Double.POSITIVE_INFINITY;
    }
    return number.signum() < 0 ? -size : size;
  }

  double flush(double number) {
    return Math.abs(number) < Math.scalb(1.0, 1 - bias()) ? Math.copySign(0, number) : number;
  }
}
