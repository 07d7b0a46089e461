package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A variable's first bytes, with the addresses that belong among them. The rest is zero. */
@SuppressWarnings("ArrayRecordComponent")
public record InitialValue(byte[] bytes, List<Reference> references) {
  /** How far into a variable initial values may reach. */
  public static final int MAX_BYTES = 128 << 20;

  /** {@code bytes} bytes of the address {@code target + addend}, from its {@code firstByte} on. */
  public record Reference(
      long offset, Operand.Name target, long addend, int firstByte, int bytes) {}

  /** Lays values out as they are parsed, so that a huge table costs no more than its bytes. */
  static final class Writer {
    /** How many bytes of zeros one value may skip over, on average. */
    private static final int MOST_SPARSE = 1 << 12;

    private final Operand.Name variable;
    private final PtxType type;
    private final long[] lengths;
    private final long[] strides;
    private final long[] counts;
    private final List<Reference> references = new ArrayList<>();
    private byte[] bytes = new byte[16];
    private int length;
    private int depth;
    private long written;

    /** {@code levels} has the length of each level of braces; the first may be 0, for any. */
    Writer(Operand.Name variable, PtxType type, List<Long> levels) {
      this.variable = variable;
      this.type = type;
      lengths = levels.stream().mapToLong(Long::longValue).toArray();
      strides = new long[lengths.length];
      counts = new long[lengths.length];
      for (int level = lengths.length - 1; level >= 0; level--) {
        strides[level] =
            level == lengths.length - 1 ? type.bytes() : strides[level + 1] * lengths[level + 1];
      }
    }

    void open(Span brace) {
      if (type.kind() == PtxType.Kind.OPAQUE) {
        return;
      }
      if (depth == lengths.length) {
        throw new Problem(
            Code.BAD_INITIALIZER, brace, "`{}` takes a single value here, not a list", variable);
      }
      advance(brace);
      counts[depth++] = 0;
    }

    void close() {
      depth = Math.max(0, depth - 1);
    }

    void write(Operand written) {
      if (depth < lengths.length) {
        throw new Problem(
            Code.BAD_INITIALIZER, written, "`{}` takes a list in braces here", variable);
      }
      advance(written);
      long offset = 0;
      for (int level = 0; level < depth; level++) {
        offset += (counts[level] - 1) * strides[level];
      }
      reserve(offset + type.bytes(), written);
      boolean takesIntegers = type.isInteger() || type.kind() == PtxType.Kind.BITS;
      switch (written.bare()) {
        case Operand.Whole whole when takesIntegers -> put((int) offset, whole.value());
        case Operand.Real real
            when !type.isInteger()
                && type != PtxType.F16X2
                && (type.bits() == 32 || type.bits() == 64) ->
            put((int) offset, real.bitsIn(type.bits()));
        case Operand.AddressByte part when takesIntegers ->
            refer(offset, part.address(), part.which(), 1);
        case Operand address when takesIntegers && type.bits() >= 32 ->
            refer(offset, address, 0, Math.min(type.bytes(), Long.BYTES));
        default -> throw mismatch(written);
      }
    }

    long outermostCount() {
      return counts[0];
    }

    InitialValue finish() {
      while (length > 0 && bytes[length - 1] == 0) {
        length--;
      }
      return new InitialValue(Arrays.copyOf(bytes, length), references);
    }

    private void advance(Span next) {
      if (depth == 0) {
        return;
      }
      counts[depth - 1]++;
      if (lengths[depth - 1] > 0 && counts[depth - 1] > lengths[depth - 1]) {
        throw new Problem(
            Code.BAD_INITIALIZER,
            next,
            "too many initial values: `{}` has room for {} here",
            variable,
            lengths[depth - 1]);
      }
      if (counts[0] > Declaration.MAX_SIZE / strides[0]) {
        throw new Problem(
            Code.UNSUPPORTED_SIZE, next, "`{}` is larger than the limit of 1 TiB", variable);
      }
    }

    private void reserve(long end, Span value) {
      written++;
      if (end > Math.min(MAX_BYTES, written * MOST_SPARSE + (1 << 16))) {
        throw new Problem(
                Code.UNSUPPORTED_SIZE, value, "the initial values of `{}` reach too far", variable)
            .help(
                "they may reach {} MiB, and {} bytes for each value", MAX_BYTES >> 20, MOST_SPARSE);
      }
      if (end > bytes.length) {
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, end * 2));
      }
      length = (int) end;
    }

    private void put(int offset, long bits) {
      for (int i = 0; i < Math.min(type.bytes(), Long.BYTES); i++) {
        bytes[offset + i] = (byte) (bits >>> (8 * i));
      }
    }

    private void refer(long offset, Operand address, int firstByte, int count) {
      references.add(
          switch (address.bare()) {
            case Operand.Name name -> new Reference(offset, name, 0, firstByte, count);
            case Operand.Sum sum ->
                new Reference(offset, sum.base(), sum.offset(), firstByte, count);
            default -> throw mismatch(address);
          });
    }

    private Problem mismatch(Operand value) {
      return new Problem(
          Code.BAD_INITIALIZER,
          value,
          "this is not a value of type {}, as `{}` needs",
          type,
          variable);
    }
  }
}
