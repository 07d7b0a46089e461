package dev.ptxport.devicetests.floats;

import dev.ptxport.translator.syntax.PtxType;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Seeded operands that favour what goes wrong: edges, ties, cancellation and the range's ends. */
final class Inputs {
  private static final List<Format> FORMATS = List.of(Format.values());

  private final List<PtxType> types;
  private final Random random = new Random(754);

  private Inputs(List<PtxType> types) {
    this.types = types;
  }

  /** Rows of one value for each type. The first rows cross the edge values of two operands. */
  static long[][] mixed(List<PtxType> types, int count) {
    var inputs = new Inputs(types);
    var rows = new long[count][types.size()];
    for (int row = 0; row < count; row++) {
      for (int lane = 0; lane < Reference.lanes(types.getFirst()); lane++) {
        long[] elements = inputs.elements(lane == 0 ? row : count - 1 - row);
        for (int i = 0; i < elements.length; i++) {
          int width = Reference.width(types.get(i));
          rows[row][i] |= (elements[i] & (-1L >>> -width)) << (lane * width);
        }
      }
    }
    return rows;
  }

  /** Every value of 16 bits, as one operand, and in both halves of one of 32. */
  static long[][] exhaustive() {
    return LongStream.range(0, 1 << 16)
        .mapToObj(bits -> new long[] {bits | ((bits ^ 0x8155) << 16)})
        .toArray(long[][]::new);
  }

  private long[] elements(int row) {
    var elements = new long[types.size()];
    int place = row;
    for (int i = 0; i < elements.length; i++) {
      Format format = Format.of(types.get(i));
      if (format == null || format.exponentBits + format.fractionBits <= 8) {
        elements[i] = integer(types.get(i).bits());
        continue;
      }
      long[] edges = edges(format);
      boolean crossing = i < 2 && row < edges.length * (types.size() > 1 ? edges.length : 1);
      elements[i] =
          crossing
              ? edges[place % edges.length]
              : random.nextInt(12) == 0 ? edges[random.nextInt(edges.length)] : real(format);
      place /= edges.length;
      if (i > 0 && !crossing && random.nextInt(3) == 0) {
        double first = Format.of(types.getFirst()).decode(elements[0]);
        double term = i == 1 ? first : first * Format.of(types.get(1)).decode(elements[1]);
        double near = Math.scalb(term, random.nextBoolean() ? 0 : random.nextInt(-110, 60));
        elements[i] = format.encode(format.round(-near, "rn")) + random.nextInt(-1, 2);
      }
    }
    return elements;
  }

  private static long[] edges(Format format) {
    long infinity = format.encode(Double.POSITIVE_INFINITY);
    long smallestNormal = 1L << format.fractionBits;
    long one = format.encode(1);
    return LongStream.concat(
            LongStream.of(
                0,
                1,
                smallestNormal - 1,
                smallestNormal,
                one - 1,
                one + 1,
                infinity - 1,
                infinity,
                infinity + 1,
                format.nan()),
            DoubleStream.of(0.5, 1, 1.5, 2.5).mapToLong(format::encode))
        .flatMap(bits -> LongStream.of(bits, bits | format.sign()))
        .toArray();
  }

  private long real(Format format) {
    int bias = format.bias();
    Format other = FORMATS.get(random.nextInt(FORMATS.size()));
    int exponent =
        switch (random.nextInt(7)) {
          case 0 -> random.nextInt(-bias, bias + 1);
          case 1 -> random.nextInt(-other.fractionBits - 3, 3) - other.bias();
          case 2 -> Math.getExponent(other.greatest) + random.nextInt(-1, 2);
          case 3 -> (8 << random.nextInt(4)) - random.nextInt(3);
          case 4 -> (random.nextBoolean() ? bias : -bias) / 2 + random.nextInt(-8, 3);
          default -> random.nextInt(-4, 9);
        };
    long field = Math.clamp(exponent + (long) bias, 0, 2 * bias);
    long fraction = pattern(format.fractionBits, other.fractionBits + 1);
    return (random.nextBoolean() ? format.sign() : 0) | (field << format.fractionBits) | fraction;
  }

  private long integer(int bits) {
    int length = random.nextInt(1, bits + 1);
    int digits = List.of(7, 10, 23, 52).get(random.nextInt(4)) + 1;
    long size = (1L << (length - 1)) | (length == 1 ? 0 : pattern(length - 1, digits));
    return (random.nextInt(3) == 0 ? -size : size) - (random.nextInt(8) == 0 ? 1 : 0);
  }

  /** Random bits, or a few leading ones followed by zeros, or a neighbour of that. */
  private long pattern(int bits, int tieLength) {
    long mask = (1L << bits) - 1;
    int kept = Math.min(bits, random.nextBoolean() ? tieLength : random.nextInt(bits + 1));
    return mask
        & switch (random.nextInt(6)) {
          case 0, 1 -> random.nextLong();
          case 2 -> (-1L << (bits - kept)) + random.nextInt(-1, 2);
          default -> (random.nextLong() << (bits - kept)) + random.nextInt(-1, 2);
        };
  }
}
