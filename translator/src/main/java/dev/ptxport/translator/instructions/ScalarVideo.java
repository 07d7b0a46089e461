package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.instructions.VideoOperations.RELATION;
import static dev.ptxport.translator.instructions.VideoOperations.TYPE;
import static dev.ptxport.translator.instructions.VideoOperations.isSigned;

import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.instructions.VideoOperations.Operation;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.List;
import java.util.function.Consumer;

/** The video instructions that work on one byte, half-word or word, in 64 bits. */
final class ScalarVideo {
  private static final List<String> SELECTORS = List.of(".b0", ".b1", ".b2", ".b3", ".h0", ".h1");

  /** The widths that the ISA gives to a result, and to the input of a secondary operation. */
  private static final int RESULT_BITS = 34;

  private static final int SECONDARY_BITS = 33;

  private record Part(int index, int length) {}

  static void define(Forms forms) {
    VideoOperations.ARITHMETIC.forEach(
        (opcode, operation) -> define(forms, opcode + TYPE.repeat(3) + "{.sat}", operation));
    String shift = TYPE.repeat(2) + ".u32{.sat}(.clamp|.wrap)";
    define(forms, "vshl" + shift, ScalarVideo::shiftLeft);
    define(forms, "vshr" + shift, (site, a, b) -> site.ir.ashr(a, amount(site, b)));
    define(forms, "vset" + TYPE.repeat(2) + RELATION, VideoOperations::compare);
    String product = "vmad" + TYPE.repeat(3) + "{.sat}{.shr7|.shr15}";
    forms.pure(product, "=T, -U.sel, -V.sel, -T", ScalarVideo::multiplyAdd).since(20);
    forms.pure(product + ".po", "=T, U.sel, V.sel, T", ScalarVideo::multiplyAdd).since(20);
  }

  private static void define(Forms forms, String pattern, Operation operation) {
    Consumer<Site> lowering = site -> lower(site, operation);
    forms.pure(pattern, "=u32.sel, u32.sel, u32.sel, u32?", lowering).since(20);
    forms.pure(pattern + "(.add|.min|.max)", "=u32, u32.sel, u32.sel, u32", lowering).since(20);
  }

  private static void lower(Site site, Operation operation) {
    Builder ir = site.ir;
    Part target = part(site, 0);
    Value result = operation.apply(site, source(site, 1), source(site, 2));
    if (site.has("sat")) {
      result = Bits.saturate(ir, result, target.length(), isSigned(site, 0));
    }
    if (target.length() == Integer.SIZE) {
      site.out(0, ir.lowHalf(secondary(site, result)));
    } else if (site.operandCount() > 3) {
      site.out(
          0,
          VideoOperations.merge(
              ir, site.in(3), ir.lowHalf(result), target.index(), target.length()));
    } else {
      throw site.invalidOperand(
          0, "writing a part needs a fourth operand, which gives the other bits");
    }
  }

  private static Value secondary(Site site, Value result) {
    if (!site.has("add") && !site.has("min") && !site.has("max")) {
      return result;
    }
    Builder ir = site.ir;
    return ir.apply(
        site.has("add") ? Op.ADD : site.has("min") ? Op.SMIN : Op.SMAX,
        Bits.part(ir, result, 0, SECONDARY_BITS, true),
        ir.resize(site.in(3), Type.I64, isSigned(site, 0)));
  }

  private static Value shiftLeft(Site site, Value a, Value b) {
    return Bits.part(site.ir, site.ir.shl(a, amount(site, b)), 0, RESULT_BITS, true);
  }

  private static Value amount(Site site, Value b) {
    return site.has("wrap") ? site.ir.and(b, 31) : site.ir.min(b, Value.i64(32), false);
  }

  private static void multiplyAdd(Site site) {
    Builder ir = site.ir;
    boolean negatesProduct = site.isNegated(1) != site.isNegated(2);
    boolean negatesAddend = site.isNegated(3);
    if (negatesProduct && negatesAddend) {
      throw site.invalidOperand(3, "`vmad` can negate the product or the addend, but not both");
    }
    boolean signedProduct = isSigned(site, 1) || isSigned(site, 2);
    boolean signed = signedProduct || negatesProduct || negatesAddend;
    Value product = ir.mul(source(site, 1), source(site, 2));
    if (site.has("sat") && !signedProduct) {
      // It would saturate anyway, and now leaves room for a sign.
      product = ir.min(product, Value.i64(1L << 62), false);
    }
    Value addend = ir.resize(site.in(3), Type.I64, signed);
    Value sum =
        negatesProduct
            ? ir.sub(addend, product)
            : negatesAddend ? ir.sub(product, addend) : ir.add(product, addend);
    int scale = site.has("shr7") ? 7 : site.has("shr15") ? 15 : 0;
    Value scaled = ir.ashr(ir.add(sum, site.has("po") ? 1 : 0), scale);
    site.out(
        0, ir.lowHalf(site.has("sat") ? Bits.saturate(ir, scaled, Integer.SIZE, signed) : scaled));
  }

  private static Value source(Site site, int operand) {
    Part part = part(site, operand);
    boolean signed = isSigned(site, operand);
    Value selected = Bits.part(site.ir, site.in(operand), part.index(), part.length(), signed);
    return site.ir.resize(selected, Type.I64, signed);
  }

  private static Part part(Site site, int operand) {
    String selector = site.selector(operand);
    if (selector == null) {
      return new Part(0, Integer.SIZE);
    }
    if (!SELECTORS.contains("." + selector)) {
      throw site.invalidOperand(operand, "`{}` has no selector `.{}`", site.mnemonic(), selector)
          .help("it takes {}", Problem.oneOf(SELECTORS));
    }
    return new Part(selector.charAt(1) - '0', selector.charAt(0) == 'b' ? Byte.SIZE : Short.SIZE);
  }

  private ScalarVideo() {}
}
