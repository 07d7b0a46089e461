package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Mnemonic;
import dev.ptxport.translator.instructions.FragmentLayout.Index;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Rounding;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.lower.Emitter;
import dev.ptxport.translator.numeric.NarrowFloat;
import dev.ptxport.translator.numeric.Rounded;
import dev.ptxport.translator.syntax.PtxType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Writes the routine for one kind of D = A * B + C. Each lane widens its own elements and offers
 * them to the warp, and then sums its elements of D in the order of k.
 */
final class MatrixProduct {
  /** A lane's share of a matrix. In the layout, a register of integers is one element. */
  record Fragment(PtxType type, FragmentLayout layout) {
    int registers() {
      return layout.elements() / perRegister();
    }

    private int perRegister() {
      return NarrowFloat.find(type) == null ? 1 : MatrixShape.perRegister(container(type));
    }
  }

  /** The four matrices, and how many elements of A each sum runs over. */
  record Product(int depth, Fragment a, Fragment b, Fragment c, Fragment d) {}

  /** A fragment whose elements are among the offered words, from {@code start} on. */
  private record Offered(Fragment fragment, int start) {}

  private static final double GREATEST_HALF = 65504;

  private final Emitter code;
  private final Builder ir;
  private final Mnemonic<?> mnemonic;
  private final Rounding rounding;
  private final List<Value> words = new ArrayList<>();

  MatrixProduct(Emitter code, Mnemonic<?> mnemonic, Rounding rounding) {
    this.code = code;
    this.ir = code.ir;
    this.mnemonic = mnemonic;
    this.rounding = rounding;
  }

  /** Takes the registers of A, B and C, and gives those of D. */
  List<Value> compute(Product product, List<Value> registers) {
    Iterator<Value> next = registers.iterator();
    Offered a = offer(product.a(), widen(product.a(), next));
    Offered b = offer(product.b(), widen(product.b(), next));
    Fragment c = product.c();
    Fragment d = product.d();
    List<Value> addends = widen(c, next);
    Offered elsewhere = c.layout().equals(d.layout()) ? null : offer(c, addends);
    Value gather = gather();
    List<Index> outputs = d.layout().ownPositions(ir);
    if (elsewhere != null) {
      addends = outputs.stream().map(at -> fetch(gather, elsewhere, at)).toList();
    }

    // A sum of products of integers cannot overflow until C is added.
    boolean integers = d.type() == PtxType.S32;
    List<Variable> sums =
        addends.stream().map(addend -> ir.variable(integers ? Value.i32(0) : addend)).toList();
    accumulate(gather, product.depth(), a, b, outputs, sums);
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < sums.size(); i++) {
      Value sum = ir.get(sums.get(i));
      elements.add(integers ? addIntegers(sum, addends.get(i)) : finishFloat(sum, d.type()));
    }
    return d.type() == PtxType.F16 ? pairs(elements) : elements;
  }

  /** Loops over the values of k that pick a lane, and unrolls those that pick a register. */
  private void accumulate(
      Value gather, int depth, Offered a, Offered b, List<Index> outputs, List<Variable> sums) {
    int looped = a.fragment().layout().laneColumns() & b.fragment().layout().laneColumns();
    int steps = 1 << Integer.bitCount(looped);
    int perStep = looped == 0 ? depth : Integer.lowestOneBit(looped);
    Index first = outputs.getFirst();
    Index row = first.only(ir, ~FragmentLayout.COLUMN);
    Index column = first.rearranged(ir, FragmentLayout::transpose).only(ir, ~FragmentLayout.COLUMN);
    for (int from = 0; from < depth; from += steps * perStep) {
      int start = from;
      ir.repeat(
          Value.i32(steps),
          step -> {
            // Directed rounding calls a routine, which no gather outlives.
            Value current = rounding == Rounding.NEAREST_EVEN ? gather : gather();
            Index k = Index.of(ir.mul(step, perStep), looped).plus(start);
            for (int i = 0; i < perStep; i++) {
              List<Value> left = factors(current, a, row.plus(ir, k.plus(i)), outputs, false);
              List<Value> right = factors(current, b, column.plus(ir, k.plus(i)), outputs, true);
              for (int at = 0; at < sums.size(); at++) {
                Variable sum = sums.get(at);
                ir.set(sum, addProduct(ir.get(sum), a, left.get(at), b, right.get(at)));
              }
            }
          });
    }
  }

  /** For each output, the element at the k of {@code first} in its row or its column. */
  private List<Value> factors(
      Value gather, Offered matrix, Index first, List<Index> outputs, boolean byColumn) {
    Map<Integer, Value> fetched = new HashMap<>();
    List<Value> factors = new ArrayList<>();
    for (Index output : outputs) {
      int line = (output.fixed() << (byColumn ? FragmentLayout.AXIS_BITS : 0)) & FragmentLayout.ROW;
      factors.add(fetched.computeIfAbsent(line, _ -> fetch(gather, matrix, first.plus(line))));
    }
    return factors;
  }

  private Value addProduct(Value sum, Offered a, Value left, Offered b, Value right) {
    PtxType type = a.fragment().type();
    if (sum.type().isFloat()) {
      return new Rounded(code).fma(left, right, sum, rounding);
    }
    if (type == PtxType.B1) {
      Value bits = ir.apply(mnemonic.has("xor") ? Op.XOR : Op.AND, left, right);
      return ir.add(sum, ir.apply(Op.POPCOUNT, bits));
    }
    Value total = sum;
    for (int at = 0; at < Integer.SIZE / type.bits(); at++) {
      total =
          ir.add(
              total, ir.mul(integerAt(left, at, type), integerAt(right, at, b.fragment().type())));
    }
    return total;
  }

  private Value integerAt(Value register, int index, PtxType type) {
    return Bits.part(ir, register, index, type.bits(), type == PtxType.S8 || type == PtxType.S4);
  }

  private Value addIntegers(Value sum, Value addend) {
    if (!mnemonic.has("satfinite")) {
      return ir.add(sum, addend);
    }
    return IntegerArithmetic.saturated(ir, Op.ADD, sum, addend);
  }

  private Value finishFloat(Value sum, PtxType type) {
    Value result = sum;
    if (mnemonic.has("satfinite")) {
      double greatest = type == PtxType.F16 ? GREATEST_HALF : Float.MAX_VALUE;
      Value capped = ir.apply(Op.FMIN, sum, Value.real(Type.F32, greatest));
      Value clamped = ir.apply(Op.FMAX, capped, Value.real(Type.F32, -greatest));
      result = ir.select(ir.isNan(sum), Value.real(Type.F32, 0), clamped);
    }
    return type == PtxType.F16 ? NarrowFloat.F16.narrow(ir, result) : result;
  }

  private List<Value> pairs(List<Value> halves) {
    return IntStream.range(0, halves.size() / 2)
        .mapToObj(i -> ir.pack(halves.get(2 * i), halves.get(2 * i + 1)))
        .toList();
  }

  /** Takes a fragment's registers, and gives its elements, the narrow floats as {@code f32}. */
  private List<Value> widen(Fragment fragment, Iterator<Value> registers) {
    NarrowFloat format = NarrowFloat.find(fragment.type());
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < fragment.registers(); i++) {
      Value register = registers.next();
      for (int part = 0; part < fragment.perRegister(); part++) {
        int padding = format == NarrowFloat.E2M1 ? 2 : 0;
        int bit = part * Integer.SIZE / fragment.perRegister() + padding;
        elements.add(format == null ? register : format.widen(ir, ir.lshr(register, bit)));
      }
    }
    return elements;
  }

  private Offered offer(Fragment fragment, List<Value> elements) {
    var offered = new Offered(fragment, words.size());
    elements.forEach(each -> words.addAll(ir.unpack(each, each.type().bits() / Integer.SIZE)));
    return offered;
  }

  private Value gather() {
    return ir.gather(Value.i32(-1), words);
  }

  private Value fetch(Value gather, Offered matrix, Index position) {
    PtxType type = matrix.fragment().type();
    BiFunction<Integer, Value, Value> elementOfLane =
        (element, lane) -> {
          if (type == PtxType.F64) {
            int low = matrix.start() + 2 * element;
            return ir.bitcast(
                ir.pack(ir.fetch(gather, low, lane), ir.fetch(gather, low + 1, lane)), Type.F64);
          }
          Value word = ir.fetch(gather, matrix.start() + element, lane);
          return NarrowFloat.find(type) == null ? word : ir.bitcast(word, Type.F32);
        };
    return matrix.fragment().layout().read(ir, position, elementOfLane);
  }

  /** Floats of six and four bits each fill a byte. */
  private static PtxType container(PtxType type) {
    return type.bits() < Byte.SIZE ? PtxType.B8 : type;
  }
}
