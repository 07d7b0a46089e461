package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Span;
import java.util.List;

/** An operand as written, with its constant expressions evaluated. */
public sealed interface Operand extends Span {

  record Name(Identifier identifier, int start) implements Operand {
    @Override
    public int end() {
      return start + identifier.length();
    }

    @Override
    public String toString() {
      return identifier.text();
    }
  }

  /** {@code _}, which discards a result. */
  record Sink(int start, int end) implements Operand {}

  record Whole(long value, boolean unsigned, int start, int end) implements Operand {}

  /** {@code single} for the {@code 0f} form, whose 32 bits are kept as they are. */
  record Real(long bits, boolean single, int start, int end) implements Operand {
    public double value() {
      return single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    /** Its bits as an {@code .f32} or {@code .f64}. */
    public long bitsIn(int width) {
      if (single == (width == 32)) {
        return bits;
      }
      return width == 32
          ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value()))
          : Double.doubleToRawLongBits(value());
    }
  }

  /** {@code !p}, or else {@code -r}. */
  record Negated(Name name, boolean logical, int start, int end) implements Operand {}

  /** {@code base+offset}. */
  record Sum(Name base, long offset, int start, int end) implements Operand {}

  /** {@code array[index]}. */
  record Element(Name array, Operand index, int end) implements Operand {
    @Override
    public int start() {
      return array.start();
    }
  }

  /** {@code 0xff00(address)} in an initial value, which picks byte number {@code which}. */
  record AddressByte(Operand address, int which, int start, int end) implements Operand {}

  /** {@code first|second}. */
  record Pair(Operand first, Operand second) implements Operand {
    @Override
    public int start() {
      return first.start();
    }

    @Override
    public int end() {
      return second.end();
    }
  }

  /** {@code [address]}; a texture access has more between the brackets. */
  record Memory(Operand address, boolean hasMore, int start, int end) implements Operand {}

  /** <code>{a, b}</code>. */
  record Vector(List<Operand> elements, int start, int end) implements Operand {}

  /** {@code (a, b)}: a call's arguments, or parentheses around one expression. */
  record Group(List<Operand> elements, int start, int end) implements Operand {}

  /** This operand without the parentheses around it. */
  default Operand bare() {
    Operand inner = this;
    while (inner instanceof Group group && group.elements().size() == 1) {
      inner = group.elements().getFirst();
    }
    return inner;
  }
}
