package dev.ptxport.translator.instructions;

import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.syntax.PtxType;
import java.util.List;

/** The sizes in D = A * B + C, where A is m by k, and B is k by n. */
record MatrixShape(int m, int n, int k) {
  /** The shapes that {@code wmma} has for elements of 8 and 16 bits. */
  static final List<MatrixShape> WMMA =
      List.of(new MatrixShape(16, 16, 16), new MatrixShape(8, 32, 16), new MatrixShape(32, 8, 16));

  /** How many elements share a register. */
  static int perRegister(PtxType element) {
    return Math.max(1, Integer.SIZE / element.bits());
  }

  /** The operand rule for a lane's share of a matrix of {@code size} elements. */
  static String fragment(PtxType element, int size) {
    String register =
        switch (element) {
          case F32, F64, S32 -> element.modifier();
          default -> "b32";
        };
    return register + "*" + size / perRegister(element) / FragmentLayout.LANES;
  }

  /** Whatever the shape, {@code wmma} has eight registers for {@code .f16}, and repeats itself. */
  static String wmmaMultiplicand(PtxType element, int size) {
    return element == PtxType.F16 ? "b32*8" : fragment(element, size);
  }

  /** {@code wmma} may leave out {@code .aligned} only before PTX 6.3. */
  static void requireAligned(Site site) {
    if (!site.has("aligned") && site.isaVersion() >= 63) {
      throw site.invalid("`{}` needs `.aligned`", site.mnemonic());
    }
  }

  /** The layout of A, where a register holds {@code perRegister} elements. */
  FragmentLayout a(int perRegister) {
    return FragmentLayout.A.cropped(m, k / perRegister).packing(perRegister);
  }

  /** The layout of B, transposed. */
  FragmentLayout b(int perRegister) {
    return FragmentLayout.B.cropped(n, k / perRegister).packing(perRegister);
  }

  FragmentLayout accumulator() {
    return FragmentLayout.ACCUMULATOR.cropped(m, n);
  }

  /** The modifier, with its dot. */
  @Override
  public String toString() {
    return ".m" + m + "n" + n + "k" + k;
  }
}
