package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Site;
import java.util.Map;

/** What the scalar and the SIMD video instructions compute from two extended, signed parts. */
final class VideoOperations {
  static final String TYPE = "(.u32|.s32)";
  static final String RELATION = "(" + IntegerComparisons.RELATIONS + ")";

  @FunctionalInterface
  interface Operation {
    Value apply(Site site, Value a, Value b);
  }

  /** By the opcode of the scalar instruction. */
  static final Map<String, Operation> ARITHMETIC =
      Map.of(
          "vadd", (site, a, b) -> site.ir.add(a, b),
          "vsub", (site, a, b) -> site.ir.sub(a, b),
          "vabsdiff", (site, a, b) -> Bits.abs(site.ir, site.ir.sub(a, b)),
          "vmin", (site, a, b) -> site.ir.min(a, b, true),
          "vmax", (site, a, b) -> site.ir.max(a, b, true));

  static Value compare(Site site, Value a, Value b) {
    return site.ir.oneIf(IntegerComparisons.holds(site, a, b, true), a.type());
  }

  /** Of operand 0, 1 or 2. {@code vset} names no type for its result, which is unsigned. */
  static boolean isSigned(Site site, int operand) {
    int position = operand + site.mnemonic().types().size() - 3;
    return position >= 0 && site.type(position).isSigned();
  }

  /** {@code whole}, with its part {@code index} of {@code length} bits taken from {@code part}. */
  static Value merge(Builder ir, Value whole, Value part, int index, int length) {
    Value mask = Value.i32(((1L << length) - 1) << (index * length));
    return Bits.blend(ir, mask, ir.shl(part, (long) index * length), whole);
  }

  private VideoOperations() {}
}
