package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.syntax.PtxType.B1;
import static dev.ptxport.translator.syntax.PtxType.BF16;
import static dev.ptxport.translator.syntax.PtxType.E4M3;
import static dev.ptxport.translator.syntax.PtxType.F16;
import static dev.ptxport.translator.syntax.PtxType.F32;
import static dev.ptxport.translator.syntax.PtxType.F64;
import static dev.ptxport.translator.syntax.PtxType.S32;
import static dev.ptxport.translator.syntax.PtxType.S4;
import static dev.ptxport.translator.syntax.PtxType.S8;
import static dev.ptxport.translator.syntax.PtxType.TF32;
import static dev.ptxport.translator.syntax.PtxType.U4;
import static dev.ptxport.translator.syntax.PtxType.U8;

import dev.ptxport.translator.check.Form;
import dev.ptxport.translator.check.OperandRule;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.instructions.MatrixProduct.Fragment;
import dev.ptxport.translator.instructions.MatrixProduct.Product;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Meaning;
import dev.ptxport.translator.lower.Routine;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.syntax.PtxType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** The forms of {@code mma} and {@code wmma.mma}, each of which calls a {@link MatrixProduct}. */
final class MatrixProducts {
  private static final String ANY_ORDERS = "(.row|.col)(.row|.col)";
  private static final String ROW_COL = ".row.col";
  private static final String ROUNDING = "{.rn|.rz|.rm|.rp}";
  private static final String SATURATION = "{.satfinite}";
  private static final String BYTES = "(.u8|.s8)(.u8|.s8)" + SATURATION;
  private static final String NIBBLES = "(.u4|.s4)(.u4|.s4)" + SATURATION;
  private static final String FP8 = "(.e4m3|.e5m2)";
  private static final String FP8_TO_FP4 = "(.e4m3|.e5m2|.e3m2|.e2m3|.e2m1)";

  static void define(Forms forms) {
    defineQuads(forms, F16, F16);
    defineQuads(forms, F32, F16);
    defineQuads(forms, F32, F32);
    for (PtxType sum : List.of(F16, F32)) {
      mma(forms, 16, 8, sum, F16, ".f16.f16").since(75);
      mma(forms, 16, 16, sum, F16, ".f16.f16").since(80);
      mma(forms, 16, 16, sum, E4M3, FP8 + FP8).since(89);
      mma(forms, 16, 32, sum, E4M3, FP8 + FP8).since(89);
      mma(forms, 16, 32, sum, E4M3, FP8_TO_FP4 + FP8_TO_FP4 + ".kind::f8f6f4")
          .since(100)
          .since(120, "e3m2", "e2m3", "e2m1");
    }
    for (int m : List.of(8, 16)) {
      int since = m == 8 ? 75 : 80;
      mma(forms, m, 16, S32, S8, BYTES).since(since);
      mma(forms, m, 32, S32, S4, NIBBLES).since(since);
      mma(forms, m, 128, S32, B1, ".b1.b1.xor.popc").since(since);
      mma(forms, m, 128, S32, B1, ".b1.b1.and.popc").since(80);
      mma(forms, m, 4, F64, F64, ".f64.f64" + ROUNDING).since(m == 8 ? 80 : 90);
    }
    mma(forms, 16, 32, S32, S8, BYTES).since(80);
    mma(forms, 16, 64, S32, S4, NIBBLES).since(80);
    mma(forms, 16, 256, S32, B1, ".b1.b1(.xor|.and).popc").since(80);
    for (int k : List.of(8, 16)) {
      mma(forms, 16, k, F32, BF16, ".bf16.bf16").since(80);
      mma(forms, 16, k / 2, F32, TF32, ".tf32.tf32").since(80);
      mma(forms, 16, k, F64, F64, ".f64.f64" + ROUNDING).since(90);
    }
    forms.refuse("sparse matrices are not translated", "mma.sp", "mma.sp::ordered_metadata");
    forms.refuse("block scaling is not translated", "mma.block_scale");
    defineWmma(forms);
  }

  private static void defineWmma(Forms forms) {
    for (MatrixShape shape : MatrixShape.WMMA) {
      for (PtxType d : List.of(F16, F32)) {
        for (PtxType c : List.of(F16, F32)) {
          wmma(forms, shape, d, F16, c, ANY_ORDERS + SATURATION).since(70);
        }
      }
      wmma(forms, shape, S32, S8, S32, ANY_ORDERS + SATURATION).since(72);
      wmma(forms, shape, S32, U8, S32, ANY_ORDERS + SATURATION).since(72);
      wmma(forms, shape, F32, BF16, F32, ANY_ORDERS).since(80);
    }
    wmma(forms, new MatrixShape(16, 16, 8), F32, TF32, F32, ANY_ORDERS).since(80);
    wmma(forms, new MatrixShape(8, 8, 4), F64, F64, F64, ANY_ORDERS + ROUNDING).since(80);
    wmma(forms, new MatrixShape(8, 8, 32), S32, S4, S32, ROW_COL + SATURATION).since(75);
    wmma(forms, new MatrixShape(8, 8, 32), S32, U4, S32, ROW_COL + SATURATION).since(75);
    wmma(forms, new MatrixShape(8, 8, 128), S32, B1, S32, ROW_COL + ".xor.popc").since(75);
    wmma(forms, new MatrixShape(8, 8, 128), S32, B1, S32, ROW_COL + ".and.popc").since(80);
  }

  /** {@code factor} is any of the multiplicands' types, which {@code modifiers} start with. */
  private static Form<Meaning> mma(
      Forms forms, int m, int k, PtxType sum, PtxType factor, String modifiers) {
    var shape = new MatrixShape(m, 8, k);
    String accumulator = MatrixShape.fragment(sum, m * 8);
    return forms.effect(
        "mma.sync.aligned" + shape + ROW_COL + sum + modifiers + sum,
        operands(
            accumulator,
            MatrixShape.fragment(factor, m * k),
            MatrixShape.fragment(factor, k * 8),
            accumulator),
        site -> multiply(site, shape, factor, site.type(1), site.type(2)));
  }

  private static Form<Meaning> wmma(
      Forms forms, MatrixShape shape, PtxType d, PtxType factor, PtxType c, String modifiers) {
    String factors = factor == F16 ? "" : factor.toString().repeat(2);
    return forms.effect(
        "wmma.mma.sync{.aligned}" + shape + modifiers + d + factors + c,
        operands(
            MatrixShape.fragment(d, shape.m() * shape.n()),
            MatrixShape.wmmaMultiplicand(factor, shape.m() * shape.k()),
            MatrixShape.wmmaMultiplicand(factor, shape.k() * shape.n()),
            MatrixShape.fragment(c, shape.m() * shape.n())),
        site -> {
          MatrixShape.requireAligned(site);
          if (factor == F16 && site.has("satfinite") && site.isaVersion() >= 65) {
            throw site.invalid("since PTX 6.5, `.satfinite` is only for integers");
          }
          multiply(site, shape, factor, factor, factor);
        });
  }

  /** In {@code m8n8k4} on {@code .f16}, each pair of quads of lanes has a product of its own. */
  private static void defineQuads(Forms forms, PtxType d, PtxType c) {
    forms
        .effect(
            "mma.sync.aligned.m8n8k4" + ANY_ORDERS + d + ".f16.f16" + c,
            operands(
                MatrixShape.fragment(d, 4 * 8 * 8),
                "b32*2",
                "b32*2",
                MatrixShape.fragment(c, 4 * 8 * 8)),
            site -> {
              List<String> orders = new ArrayList<>(site.mnemonic().modifiers());
              orders.retainAll(List.of("row", "col"));
              call(
                  site,
                  2,
                  2,
                  () ->
                      new Product(
                          4,
                          quadsMultiplicand(orders.getFirst().equals("row")),
                          quadsMultiplicand(orders.getLast().equals("col")),
                          quadsAccumulator(c),
                          quadsAccumulator(d)));
            })
        .since(70);
  }

  private static Fragment quadsMultiplicand(boolean alongK) {
    return new Fragment(
        F16, alongK ? FragmentLayout.QUADS_ALONG.cropped(8, 4) : FragmentLayout.QUADS_ACROSS);
  }

  private static Fragment quadsAccumulator(PtxType type) {
    return new Fragment(type, type == F16 ? FragmentLayout.QUADS_ALONG : FragmentLayout.QUADS_F32);
  }

  private static String operands(String d, String a, String b, String c) {
    return "=" + String.join(", ", d, a, b, c);
  }

  /** Integers stay packed, so that each of their registers counts as one element. */
  private static void multiply(Site site, MatrixShape shape, PtxType factor, PtxType a, PtxType b) {
    int packed = MatrixShape.perRegister(factor);
    int unpacked = site.type() == S32 ? 1 : packed;
    var sizes = new MatrixShape(shape.m(), shape.n(), shape.k() / packed * unpacked);
    call(
        site,
        shape.m() * shape.k() / packed / FragmentLayout.LANES,
        shape.k() * shape.n() / packed / FragmentLayout.LANES,
        () ->
            new Product(
                sizes.k(),
                new Fragment(a, sizes.a(unpacked)),
                new Fragment(b, sizes.b(unpacked)),
                new Fragment(site.mnemonic().types().getLast(), shape.accumulator()),
                new Fragment(site.type(), shape.accumulator())));
  }

  /** Only the first use of a mnemonic asks for {@code product}, to build the routine. */
  private static void call(
      Site site, int registersOfA, int registersOfB, Supplier<Product> product) {
    List<Value> arguments = new ArrayList<>(site.inAll(1).subList(0, registersOfA));
    arguments.addAll(site.inAll(2).subList(0, registersOfB));
    arguments.addAll(site.inAll(3));
    OperandRule d = site.mnemonic().rules().getFirst();

    var routine =
        new Routine(
            site.mnemonic().toString(),
            arguments.stream().map(Value::type).toList(),
            Collections.nCopies(d.lanes(), Register.irType(d.type())),
            (code, registers) ->
                new MatrixProduct(code, site.mnemonic(), FloatModifiers.rounding(site))
                    .compute(product.get(), registers));
    site.outAll(0, site.call(routine, arguments));
  }

  private MatrixProducts() {}
}
