package dev.ptxport.runner.model;

/** How far a finite float may be from the expected one: within either bound passes. */
public record Tolerance(long ulps, double absolute, double relative) {
  public static final Tolerance EXACT = new Tolerance(0, 0, 0);

  /** Whether two zero-extended elements match. Any NaN matches any NaN. */
  boolean accepts(ElementType type, long actualBits, long expectedBits) {
    if (actualBits == expectedBits || !type.isFloat()) {
      return actualBits == expectedBits;
    }
    double actual = type.toDouble(actualBits);
    double expected = type.toDouble(expectedBits);
    if (!Double.isFinite(actual) || !Double.isFinite(expected)) {
      return Double.isNaN(actual) && Double.isNaN(expected);
    }
    long first = ordinal(type, actualBits);
    long second = ordinal(type, expectedBits);
    long distance = Math.max(first, second) - Math.min(first, second);
    boolean withinUlps = ulps > 0 && Long.compareUnsigned(distance, ulps) <= 0;
    boolean withinMargin =
        (absolute > 0 || relative > 0)
            && Math.abs(actual - expected) <= absolute + relative * Math.abs(expected);
    return withinUlps || withinMargin;
  }

  /** Numbers floats so that neighbours differ by one. */
  private static long ordinal(ElementType type, long bits) {
    long sign = 1L << (8 * type.size() - 1);
    return (bits & sign) == 0 ? bits : -(bits ^ sign);
  }
}
