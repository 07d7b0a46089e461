package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Routine;
import dev.ptxport.translator.lower.Site;
import java.util.Map;

/** Counting, finding, extracting and permuting bits and bytes. */
final class BitFields {
  private static final String BITS = "(.b32|.b64)";
  private static final String NUMBER = "(.u32|.u64|.s32|.s64)";
  private static final Value NOT_FOUND = Value.i32(-1);

  /** For each mode of {@code prmt}, the general selectors that it stands for, the first lowest. */
  private static final Map<String, Long> PERMUTATIONS =
      Map.of(
          "f4e", 0x6543_5432_4321_3210L,
          "b4e", 0x0123_7012_6701_5670L,
          "rc8", 0x3333_2222_1111_0000L,
          "ecl", 0x3333_3222_3211_3210L,
          "ecr", 0x3210_2210_1110_0000L,
          "rc16", 0x3232_1010_3232_1010L);

  private static final Routine NTH_SET_BIT =
      Routine.pure(
          "fns", Type.I32, 3, (code, in) -> nthSetBit(code.ir, in.get(0), in.get(1), in.get(2)));

  static void define(Forms forms) {
    forms
        .pure(
            "popc" + BITS, "=u32, T", site -> site.out(0, count(site.ir, Op.POPCOUNT, site.in(1))))
        .since(20);
    forms
        .pure(
            "clz" + BITS,
            "=u32, T",
            site -> site.out(0, count(site.ir, Op.LEADING_ZEROS, site.in(1))))
        .since(20);
    forms.pure("bfind{.shiftamt}" + NUMBER, "=u32, T", BitFields::findHighest).since(20);
    forms.pure("fns.b32", "=T, T, T, T", BitFields::findNth).since(30);
    forms
        .pure("brev" + BITS, "=T, T", site -> site.out(0, Bits.reverse(site.ir, site.in(1))))
        .since(20);
    forms.pure("bfe" + NUMBER, "=T, T, u32, u32", BitFields::extract).since(20);
    forms.pure("bfi" + BITS, "=T, T, T, u32, u32", BitFields::insert).since(20);
    forms.pure("szext(.clamp|.wrap)(.u32|.s32)", "=T, T, u32", BitFields::extend).since(70);
    forms.pure("bmsk(.clamp|.wrap).b32", "=u32, u32, u32", BitFields::mask).since(70);
    forms
        .pure("prmt.b32{.f4e|.b4e|.rc8|.ecl|.ecr|.rc16}", "=T, T, T, T", BitFields::permute)
        .since(20);
  }

  private static Value count(Builder ir, Op op, Value a) {
    return ir.resize(ir.apply(op, a), Type.I32, false);
  }

  private static void findHighest(Site site) {
    Builder ir = site.ir;
    int top = site.type().bits() - 1;
    Value a = site.in(1);
    Value magnitude = site.type().isSigned() ? ir.xor(a, ir.ashr(a, top)) : a;
    Value zeros = count(ir, Op.LEADING_ZEROS, magnitude);
    site.out(
        0,
        site.has("shiftamt")
            ? ir.select(ir.eq(magnitude, 0), NOT_FOUND, zeros)
            : ir.sub(top, zeros));
  }

  private static void findNth(Site site) {
    site.out(0, site.call(NTH_SET_BIT, site.in(1), site.in(2), site.in(3)));
  }

  /** A search downwards is one upwards in the mirror image. */
  private static Value nthSetBit(Builder ir, Value mask, Value base, Value offset) {
    Value downwards = ir.slt(offset, 0);
    Value mirror = ir.select(downwards, Value.i32(31), Value.i32(0));
    Value reach = ir.select(ir.eq(offset, 0), Value.i32(1), Value.i32(-1));
    Variable left =
        ir.variable(
            ir.and(
                ir.select(downwards, Bits.reverse(ir, mask), mask),
                Bits.shiftLeft(ir, reach, ir.xor(base, mirror))));
    Value rank = ir.max(ir.min(Bits.abs(ir, offset), Value.i32(33), false), Value.i32(1), false);
    ir.repeat(ir.add(rank, -1), _ -> ir.update(left, set -> ir.and(set, ir.add(set, -1))));
    Value found = ir.get(left);
    return ir.select(ir.eq(found, 0), NOT_FOUND, ir.xor(ir.trailingZeros(found), mirror));
  }

  private static void extract(Site site) {
    Builder ir = site.ir;
    boolean signed = site.type().isSigned();
    Value shifted = Bits.shiftRight(ir, site.in(1), lowByte(site, 2), signed);
    site.out(0, Bits.extend(ir, shifted, lowByte(site, 3), signed));
  }

  private static void insert(Site site) {
    Builder ir = site.ir;
    Value field = site.in(1);
    Value position = lowByte(site, 3);
    Value mask = Bits.shiftLeft(ir, Bits.lowMask(ir, field.type(), lowByte(site, 4)), position);
    site.out(0, Bits.blend(ir, mask, Bits.shiftLeft(ir, field, position), site.in(2)));
  }

  private static Value lowByte(Site site, int operand) {
    if (site.argument(operand) instanceof Argument.Constant(long bits) && bits >>> Byte.SIZE != 0) {
      throw site.invalidOperand(
          operand, "`{}` takes 0 to 255 here, found {}", site.mnemonic(), bits);
    }
    return site.ir.and(site.in(operand), 0xff);
  }

  private static void extend(Site site) {
    site.out(0, Bits.extend(site.ir, site.in(1), amount(site, 2), site.type().isSigned()));
  }

  private static void mask(Site site) {
    Builder ir = site.ir;
    site.out(0, Bits.shiftLeft(ir, Bits.lowMask(ir, Type.I32, amount(site, 2)), amount(site, 1)));
  }

  private static Value amount(Site site, int operand) {
    return site.has("wrap") ? site.ir.and(site.in(operand), 31) : site.in(operand);
  }

  private static void permute(Site site) {
    Builder ir = site.ir;
    Value a = site.in(1);
    Value b = site.in(2);
    Value selectors = selectors(site);
    Value result = Value.i32(0);
    for (int i = 0; i < Integer.BYTES; i++) {
      Value selector = ir.lshr(selectors, 4L * i);
      Value word = ir.select(ir.eq(ir.and(selector, 4), 0), a, b);
      Value chosen = ir.lshr(word, ir.shl(ir.and(selector, 3), 3));
      Value sign = ir.ashr(ir.shl(chosen, 24), 31);
      Value filled = ir.select(ir.eq(ir.and(selector, 8), 0), chosen, sign);
      result = ir.or(result, ir.shl(ir.and(filled, 0xff), 8L * i));
    }
    site.out(0, result);
  }

  private static Value selectors(Site site) {
    Builder ir = site.ir;
    for (String modifier : site.mnemonic().modifiers()) {
      Long table = PERMUTATIONS.get(modifier);
      if (table != null) {
        return ir.lowHalf(ir.lshr(Value.i64(table), ir.shl(ir.and(site.in(3), 3), 4)));
      }
    }
    return site.in(3);
  }

  private BitFields() {}
}
