package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.instructions.VideoOperations.RELATION;
import static dev.ptxport.translator.instructions.VideoOperations.TYPE;
import static dev.ptxport.translator.instructions.VideoOperations.isSigned;
import static java.util.Objects.requireNonNullElse;

import dev.ptxport.translator.instructions.VideoOperations.Operation;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.regex.Pattern;

/** The video instructions that work on each lane of a word. Selectors name the highest first. */
enum SimdVideo {
  HALVES(2, "h10", "h32", "h(?=.)1?0?", "h[0-3]{2}"),
  BYTES(4, "b3210", "b7654", "b(?=.)3?2?1?0?", "b[0-7]{4}");

  private final int lanes;
  private final int length;
  private final String firstWord;
  private final String secondWord;
  private final Pattern masks;
  private final Pattern selectors;

  SimdVideo(int lanes, String firstWord, String secondWord, String masks, String selectors) {
    this.lanes = lanes;
    this.length = Integer.SIZE / lanes;
    this.firstWord = firstWord;
    this.secondWord = secondWord;
    this.masks = Pattern.compile(masks);
    this.selectors = Pattern.compile(selectors);
  }

  static void define(Forms forms) {
    String arithmetic = TYPE.repeat(3) + "{.sat|.add}";
    for (SimdVideo simd : values()) {
      VideoOperations.ARITHMETIC.forEach(
          (opcode, operation) -> simd.define(forms, opcode, arithmetic, operation));
      simd.define(forms, "vavrg", arithmetic, SimdVideo::average);
      simd.define(forms, "vset", TYPE.repeat(2) + RELATION + "{.add}", VideoOperations::compare);
    }
  }

  private void define(Forms forms, String stem, String modifiers, Operation operation) {
    forms
        .pure(
            stem + lanes + modifiers,
            "=u32.sel, u32.sel, u32.sel, u32",
            site -> lower(site, operation))
        .since(30);
  }

  /** Rounds half away from zero. */
  private static Value average(Site site, Value a, Value b) {
    Builder ir = site.ir;
    Value sum = ir.add(a, b);
    return ir.ashr(ir.add(sum, ir.lshr(ir.not(sum), 31)), 1);
  }

  private void lower(Site site, Operation operation) {
    Builder ir = site.ir;
    String mask = selector(site, 0, masks, firstWord);
    String left = selector(site, 1, selectors, firstWord);
    String right = selector(site, 2, selectors, secondWord);
    Value result = site.in(3);
    for (int at = 1; at < mask.length(); at++) {
      int lane = mask.charAt(at) - '0';
      Value part = operation.apply(site, source(site, 1, left, lane), source(site, 2, right, lane));
      if (site.has("sat")) {
        part = Bits.saturate(ir, part, length, isSigned(site, 0));
      }
      result =
          site.has("add")
              ? ir.add(result, part)
              : VideoOperations.merge(ir, result, part, lane, length);
    }
    site.out(0, result);
  }

  /** A source's lane may come from either register, but is extended by its own type. */
  private Value source(Site site, int operand, String selector, int lane) {
    int chosen = selector.charAt(lanes - lane) - '0';
    return Bits.part(
        site.ir, site.in(1 + chosen / lanes), chosen % lanes, length, isSigned(site, operand));
  }

  private String selector(Site site, int operand, Pattern allowed, String usual) {
    String selector = requireNonNullElse(site.selector(operand), usual);
    if (!allowed.matcher(selector).matches()) {
      throw site.invalidOperand(
              operand, "`{}` has no selector `.{}` here", site.mnemonic(), selector)
          .help(
              operand == 0
                  ? "list the lanes to write, the highest first, as in `.{}`"
                  : "name a source for each lane, the highest first, as in `.{}`",
              usual);
    }
    return selector;
  }
}
