package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which element of a matrix each lane holds where. In every layout of the ISA, each bit of the lane
 * and of the element's number in its fragment is one bit of the row or of the column.
 *
 * <p>The notation lists the lane's five bits and then the element's, lowest first: {@code r0} is
 * bit 0 of the row, {@code c1} bit 1 of the column, and {@code p0} bit 0 of the number of the
 * product, where a warp computes several. Both multiplicands have k along their columns, so B is
 * transposed.
 *
 * <p>A <em>position</em> is a row, a column and a product in one number, and a <em>holder</em> a
 * lane and an element.
 *
 * @param positions for each bit of a holder, the bit of the position that it gives
 */
record FragmentLayout(List<Integer> positions) {
  static final int LANE_BITS = 5;
  static final int LANES = 1 << LANE_BITS;
  static final int AXIS_BITS = 8;
  static final int COLUMN = (1 << AXIS_BITS) - 1;
  static final int ROW = COLUMN << AXIS_BITS;
  static final int PRODUCT = ROW << AXIS_BITS;

  /** Like {@link #B}, in registers rather than elements: see {@link #packing}. */
  static final FragmentLayout A = of("c0 c1 r0 r1 r2 | r3 c2 c3 r4");

  static final FragmentLayout B = of("c0 c1 r0 r1 r2 | c2 c3 r3 r4");
  static final FragmentLayout ACCUMULATOR = of("c1 c2 r0 r1 r2 | c0 r3 c3 r4 c4");

  /** Up to four matrices of 8 by 8, one below another. */
  static final FragmentLayout TILES = of("c1 c2 r0 r1 r2 | c0 r3 r4");

  static final FragmentLayout TRANSPOSED_TILES = of("r1 r2 c0 c1 c2 | r0 r3 r4");

  /** In {@code m8n8k4} on {@code .f16}: A by rows or B by columns, and an {@code .f16} result. */
  static final FragmentLayout QUADS_ALONG = of("r0 r1 p0 p1 r2 | c0 c1 c2");

  /** In {@code m8n8k4} on {@code .f16}: A by columns or B by rows. */
  static final FragmentLayout QUADS_ACROSS = of("c0 c1 p0 p1 r2 | r0 r1");

  static final FragmentLayout QUADS_F32 = of("r0 c1 p0 p1 r2 | c0 r1 c2");

  /**
   * A position or a holder. It keeps apart the bits that are known only at run time, since a
   * fragment's elements are registers, which code must name.
   */
  record Index(Value varying, int varyingBits, int fixed) {
    static Index of(Value varying, int varyingBits) {
      return new Index(varying, varyingBits, 0);
    }

    Index plus(int more) {
      return new Index(varying, varyingBits, fixed | more);
    }

    Index plus(Builder ir, Index other) {
      return new Index(
          ir.or(varying, other.varying), varyingBits | other.varyingBits, fixed | other.fixed);
    }

    Index only(Builder ir, int mask) {
      return new Index(ir.and(varying, varyingBits & mask), varyingBits & mask, fixed & mask);
    }

    /** The bits under {@code mask}, moved down to bit 0. */
    Value field(Builder ir, int mask) {
      int shift = Integer.numberOfTrailingZeros(mask);
      Value part = ir.lshr(ir.and(varying, varyingBits & mask), shift);
      return ir.add(part, (fixed & mask) >> shift);
    }

    /** Moves each bit to where {@code destination} says, or drops it if that is negative. */
    Index rearranged(Builder ir, IntUnaryOperator destination) {
      Map<Integer, Integer> byDistance = new TreeMap<>();
      int movedVarying = 0;
      int movedFixed = 0;
      for (int bit = 0; bit < Integer.SIZE; bit++) {
        int to = destination.applyAsInt(bit);
        if (to >= 0 && (varyingBits >> bit & 1) != 0) {
          byDistance.merge(to - bit, 1 << bit, Integer::sum);
          movedVarying |= 1 << to;
        } else if (to >= 0) {
          movedFixed |= (fixed >> bit & 1) << to;
        }
      }
      Value moved = Value.i32(0);
      for (Map.Entry<Integer, Integer> group : byDistance.entrySet()) {
        Value bits = ir.and(varying, group.getValue());
        int distance = group.getKey();
        moved = ir.or(moved, distance < 0 ? ir.lshr(bits, -distance) : ir.shl(bits, distance));
      }
      return new Index(moved, movedVarying, movedFixed);
    }
  }

  private static FragmentLayout of(String notation) {
    return new FragmentLayout(
        Stream.of(notation.split("[ |]+"))
            .map(bit -> "crp".indexOf(bit.charAt(0)) * AXIS_BITS + bit.charAt(1) - '0')
            .toList());
  }

  /** The layout of a smaller matrix. */
  FragmentLayout cropped(int rows, int columns) {
    int kept = PRODUCT | (rows - 1) << AXIS_BITS | (columns - 1);
    return new FragmentLayout(positions.stream().filter(bit -> (kept >> bit & 1) != 0).toList());
  }

  /** The layout in which each register holds {@code count} neighbours of one row. */
  FragmentLayout packing(int count) {
    int added = Integer.numberOfTrailingZeros(count);
    List<Integer> packed = new ArrayList<>();
    positions.forEach(bit -> packed.add(bit < AXIS_BITS ? bit + added : bit));
    packed.addAll(LANE_BITS, IntStream.range(0, added).boxed().toList());
    return new FragmentLayout(packed);
  }

  FragmentLayout transposed() {
    return new FragmentLayout(positions.stream().map(FragmentLayout::transpose).toList());
  }

  /** Where a bit of a position goes when rows and columns change places. */
  static int transpose(int bit) {
    return bit < 2 * AXIS_BITS ? bit ^ AXIS_BITS : bit;
  }

  /** How many elements a lane holds. */
  int elements() {
    return 1 << (positions.size() - LANE_BITS);
  }

  /** Whether a lane's first two elements, and so all in one register, are neighbours in a row. */
  boolean runsAlongRows() {
    return elements() > 1 && positions.get(LANE_BITS) == 0;
  }

  /** The columns that the choice of a lane, and not of an element, decides. */
  int laneColumns() {
    return positions.subList(0, LANE_BITS).stream().mapToInt(bit -> 1 << bit).sum() & COLUMN;
  }

  /** Where this lane's elements lie, in order. All have the same varying part. */
  List<Index> ownPositions(Builder ir) {
    IntUnaryOperator place = bit -> bit < positions.size() ? positions.get(bit) : -1;
    Index first = Index.of(ir.lane(), LANES - 1).rearranged(ir, place);
    Index none = Index.of(Value.i32(0), 0);
    return IntStream.range(0, elements())
        .mapToObj(i -> first.plus(none.plus(i << LANE_BITS).rearranged(ir, place).fixed()))
        .toList();
  }

  /** The element at {@code position}, given a way to get any element of any lane. */
  Value read(Builder ir, Index position, BiFunction<Integer, Value, Value> elementOfLane) {
    Index holder = position.rearranged(ir, positions::indexOf);
    Value lane = holder.field(ir, LANES - 1);
    return choose(ir, holder, element -> elementOfLane.apply(element, lane));
  }

  /** Where the element's number differs between lanes, gets each candidate and selects. */
  private static Value choose(Builder ir, Index holder, IntFunction<Value> element) {
    int open = Integer.highestOneBit(holder.varyingBits());
    if (open >> LANE_BITS == 0) {
      return element.apply(holder.fixed() >> LANE_BITS);
    }
    Index rest = holder.only(ir, ~open);
    return ir.select(
        ir.ne(ir.and(holder.varying(), open), 0),
        choose(ir, rest.plus(open), element),
        choose(ir, rest, element));
  }
}
