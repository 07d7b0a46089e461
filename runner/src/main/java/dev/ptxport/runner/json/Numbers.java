package dev.ptxport.runner.json;

import dev.ptxport.runner.model.ElementType;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.stream.LongStream;

/** A list of JSON numbers, held exactly and compactly until their element type is known. */
final class Numbers {
  private final LongStream.Builder words = LongStream.builder();
  private final BitSet doubles = new BitSet();
  private final BitSet aboveSigned = new BitSet();
  private int count;

  static Numbers read(JsonCursor json) {
    var numbers = new Numbers();
    json.elements(() -> numbers.add(json.number()));
    return numbers;
  }

  static long bitsOf(ElementType type, Number number) {
    return number instanceof BigInteger integer
        ? type.bitsOf(integer)
        : type.bitsOf(number.doubleValue());
  }

  private void add(Number number) {
    if (number instanceof BigInteger integer
        && integer.bitLength() <= (integer.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
      aboveSigned.set(count, integer.bitLength() == Long.SIZE);
      words.add(integer.longValue());
    } else {
      doubles.set(count);
      words.add(Double.doubleToRawLongBits(number.doubleValue()));
    }
    count++;
  }

  /** Encodes the numbers; call it once. */
  byte[] toBytes(ElementType type) {
    byte[] bytes = new byte[count * type.size()];
    var source = words.build().iterator();
    for (int i = 0; i < count; i++) {
      type.write(bytes, i * type.size(), bitsOf(type, number(i, source.nextLong())));
    }
    return bytes;
  }

  private Number number(int index, long word) {
    if (doubles.get(index)) {
      return Double.longBitsToDouble(word);
    }
    return aboveSigned.get(index)
        ? new BigInteger(Long.toUnsignedString(word))
        : BigInteger.valueOf(word);
  }
}
