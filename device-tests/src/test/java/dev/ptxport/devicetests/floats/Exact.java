package dev.ptxport.devicetests.floats;

import java.math.BigInteger;

/** The number {@code significand} times two to the {@code exponent}. */
record Exact(BigInteger significand, int exponent) {
  /** Quotients and roots get about this many bits, and one more that marks a remainder. */
  private static final int DIGITS = 160;

  static Exact of(double finite) {
    int exponent = Math.max(Math.getExponent(finite), Double.MIN_EXPONENT) - 52;
    return new Exact(BigInteger.valueOf((long) Math.scalb(finite, -exponent)), exponent);
  }

  int signum() {
    return significand.signum();
  }

  Exact plus(Exact other) {
    int least = Math.min(exponent, other.exponent);
    return new Exact(
        significand
            .shiftLeft(exponent - least)
            .add(other.significand.shiftLeft(other.exponent - least)),
        least);
  }

  Exact times(Exact other) {
    return new Exact(significand.multiply(other.significand), exponent + other.exponent);
  }

  Exact over(Exact other) {
    BigInteger[] division = significand.shiftLeft(DIGITS).divideAndRemainder(other.significand);
    return marked(division, exponent - other.exponent - DIGITS);
  }

  Exact root() {
    int shift = DIGITS + (exponent & 1);
    return marked(significand.shiftLeft(shift).sqrtAndRemainder(), (exponent - shift) / 2);
  }

  /** The exponent of the leading bit. */
  int magnitude() {
    return exponent + significand.abs().bitLength() - 1;
  }

  /** How many units of two to the {@code unit} this rounds to, given a PTX rounding modifier. */
  BigInteger inUnits(int unit, String rounding) {
    if (unit <= exponent) {
      return significand.shiftLeft(exponent - unit);
    }
    int dropped = unit - exponent;
    BigInteger size = significand.abs();
    BigInteger kept = size.shiftRight(dropped);
    boolean inexact = signum() != 0 && size.getLowestSetBit() < dropped;
    boolean atLeastHalf = size.testBit(dropped - 1);
    boolean outward =
        switch (rounding) {
          case "rz" -> false;
          case "rp" -> inexact && signum() > 0;
          case "rm" -> inexact && signum() < 0;
          case "rna" -> atLeastHalf;
          default -> atLeastHalf && (kept.testBit(0) || size.getLowestSetBit() < dropped - 1);
        };
    BigInteger rounded = outward ? kept.add(BigInteger.ONE) : kept;
    return signum() < 0 ? rounded.negate() : rounded;
  }

  private static Exact marked(BigInteger[] resultAndRemainder, int exponent) {
    BigInteger result = resultAndRemainder[0];
    int mark = resultAndRemainder[1].signum() == 0 ? 0 : result.signum();
    return new Exact(result.shiftLeft(1).add(BigInteger.valueOf(mark)), exponent - 1);
  }
}
