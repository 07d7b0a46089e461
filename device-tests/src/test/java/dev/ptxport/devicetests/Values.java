package dev.ptxport.devicetests;

import dev.ptxport.runner.model.ElementType;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Lists of values in case comments, apart by spaces or commas. A value is a decimal number, {@code
 * nan}, {@code inf}, {@code -inf}, a hexadecimal float ({@code 0x1.8p3}), or raw bits of any type
 * ({@code 0x7fc00000}). {@code v*n} repeats a value, and {@code a..b} or {@code a..b:step} counts
 * from a to b inclusive. A negative integer in an unsigned type wraps.
 */
final class Values {
  private static final Pattern RANGE = Pattern.compile("(-?\\d+)\\.\\.(-?\\d+)(?::(-?\\d+))?");

  private Values() {}

  static byte[] parse(ElementType type, String text) {
    return type.toBytes(words(text).stream().flatMapToLong(word -> expand(type, word)).toArray());
  }

  static List<String> words(String text) {
    return Stream.of(text.split("[\\s,]+")).filter(word -> !word.isEmpty()).toList();
  }

  private static LongStream expand(ElementType type, String word) {
    int star = word.lastIndexOf('*');
    if (star > 0) {
      return IntStream.range(0, Integer.parseInt(word.substring(star + 1)))
          .boxed()
          .flatMapToLong(_ -> expand(type, word.substring(0, star)));
    }
    Matcher range = RANGE.matcher(word);
    if (!range.matches()) {
      return LongStream.of(bits(type, word));
    }
    long first = Long.parseLong(range.group(1));
    long last = Long.parseLong(range.group(2));
    long step = range.group(3) != null ? Long.parseLong(range.group(3)) : last < first ? -1 : 1;
    return LongStream.rangeClosed(0, (last - first) / step)
        .map(i -> bits(type, Long.toString(first + i * step)));
  }

  private static long bits(ElementType type, String word) {
    if (word.matches("0x\\p{XDigit}+")) {
      return integer(type, new BigInteger(word.substring(2), 16));
    }
    if (!type.isFloat()) {
      return integer(type, new BigInteger(word));
    }
    return type.bitsOf(Double.parseDouble(word.replace("nan", "NaN").replace("inf", "Infinity")));
  }

  private static long integer(ElementType type, BigInteger value) {
    if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > 8 * type.size()) {
      throw new IllegalArgumentException(value + " does not fit " + type);
    }
    return value.longValue();
  }
}
