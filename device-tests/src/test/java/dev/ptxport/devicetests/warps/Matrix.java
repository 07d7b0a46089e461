package dev.ptxport.devicetests.warps;

import java.math.BigDecimal;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** A matrix of numbers of one PTX type, and plain arithmetic on it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Matrix(String type, double[][] cells) {
  /** Every narrow format has these, and their sums of products are exact in {@code f32}. */
  private static final double[] MAGNITUDES = {0, 0.5, 1, 1.5, 2, 3, 4, 6};

  static Matrix random(Random random, String type, int rows, int columns) {
    double[][] cells = new double[rows][columns];
    for (double[] row : cells) {
      for (int i = 0; i < columns; i++) {
        row[i] =
            switch (type) {
              case "f64" -> random.nextGaussian();
              case "s32" -> Integer.MAX_VALUE + random.nextInt(-2000, 2000);
              case "u8", "u4", "b1" -> random.nextInt(1 << bits(type));
              case "s8", "s4" -> random.nextInt() >> -bits(type);
              default -> MAGNITUDES[random.nextInt(8)] * (random.nextBoolean() ? 1 : -1);
            };
      }
    }
    return new Matrix(type, cells);
  }

  static int bits(String type) {
    return type.startsWith("e") ? 8 : Integer.parseInt(type.replaceAll("\\D", ""));
  }

  int rows() {
    return cells.length;
  }

  int columns() {
    return cells[0].length;
  }

  /** This times {@code b} plus {@code c}, as an instruction with {@code modifiers} gives it. */
  Matrix multiplyAdd(Matrix b, Matrix c, String resultType, String modifiers) {
    double[][] result = new double[rows()][b.columns()];
    for (int row = 0; row < rows(); row++) {
      for (int column = 0; column < b.columns(); column++) {
        double sum = c.cells[row][column];
        for (int k = 0; k < columns(); k++) {
          double x = cells[row][k];
          double y = b.cells[k][column];
          sum = modifiers.contains("xor") ? sum + (x == y ? 0 : 1) : fma(x, y, sum, modifiers);
        }
        boolean saturates = resultType.equals("s32") && modifiers.contains("satfinite");
        result[row][column] =
            saturates ? Math.clamp((long) sum, Integer.MIN_VALUE, Integer.MAX_VALUE) : sum;
      }
    }
    return new Matrix(resultType, result);
  }

  private static double fma(double x, double y, double z, String modifiers) {
    double nearest = Math.fma(x, y, z);
    if (!modifiers.matches(".*\\.r[zmp].*")) {
      return nearest;
    }
    BigDecimal exact = new BigDecimal(x).multiply(new BigDecimal(y)).add(new BigDecimal(z));
    int error = exact.compareTo(new BigDecimal(nearest));
    boolean up = modifiers.contains(".rp") || (modifiers.contains(".rz") && nearest < 0);
    if (up) {
      return error > 0 ? Math.nextUp(nearest) : nearest;
    }
    return error < 0 ? Math.nextDown(nearest) : nearest;
  }

  /** The registers of a lane that holds {@code count} elements, placed by (lane, element). */
  int[] fragment(int lane, int count, IntBinaryOperator row, IntBinaryOperator column) {
    return pack(count, i -> encode(cells[row.applyAsInt(lane, i)][column.applyAsInt(lane, i)]));
  }

  /** The words of the matrix in memory, with {@code padding} zeros after each row or column. */
  int[] stored(boolean byRows, int padding) {
    int length = byRows ? columns() : rows();
    int stride = length + padding;
    return pack(
        stride * (byRows ? rows() : columns()),
        i -> {
          int line = i / stride;
          int along = i % stride;
          return along >= length ? 0 : encode(byRows ? cells[line][along] : cells[along][line]);
        });
  }

  private int[] pack(int count, IntToLongFunction element) {
    int bits = bits(type);
    int[] words = new int[count * bits / 32];
    for (int i = 0; i < count; i++) {
      long code = element.applyAsLong(i);
      for (int bit = 0; bit < bits; bit++) {
        words[(i * bits + bit) / 32] |= (int) (code >> bit & 1) << (i * bits + bit) % 32;
      }
    }
    return words;
  }

  private long encode(double value) {
    int single = Float.floatToIntBits((float) value);
    return switch (type) {
      case "f64" -> Double.doubleToLongBits(value);
      case "f32" -> single;
      // The low 13 bits must be ignored.
      case "tf32" -> single | 0x1abc;
      case "bf16" -> single >> 16;
      case "f16" -> Float.floatToFloat16((float) value);
      case "e4m3", "e5m2", "e3m2", "e2m3" -> tiny(value);
      case "e2m1" -> tiny(value) << 2;
      default -> (long) value;
    };
  }

  /** Searches the codes of a type whose name gives its bits of exponent and of fraction. */
  private long tiny(double value) {
    int exponentBits = type.charAt(1) - '0';
    int fractionBits = type.charAt(3) - '0';
    int sign = 1 << (exponentBits + fractionBits);
    int bias = (1 << (exponentBits - 1)) - 1;
    int magnitude =
        IntStream.range(0, sign)
            .filter(code -> {
              int exponent = Math.max(1, code >> fractionBits);
              double significand = code - ((exponent - 1) << fractionBits);
              return Math.scalb(significand, exponent - bias - fractionBits) == Math.abs(value);
            })
            .findFirst()
            .orElseThrow();
    return Math.copySign(1, value) < 0 ? sign + magnitude : magnitude;
  }
}
