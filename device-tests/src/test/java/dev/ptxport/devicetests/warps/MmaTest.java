package dev.ptxport.devicetests.warps;

import static dev.ptxport.devicetests.warps.Probe.LANES;
import static dev.ptxport.devicetests.warps.Probe.vector;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code mma} and its moves, with fragments placed by the ISA's formulas. */
class MmaTest {
  private final Random random = new Random(14);

  @Test
  void halves() {
    check(
        "m16n8k8.f16.f16.f16.f16",
        "m16n8k8.f32.f16.f16.f32",
        "m16n8k16.f16.f16.f16.f16",
        "m16n8k16.f32.f16.f16.f32",
        "m16n8k8.f32.bf16.bf16.f32",
        "m16n8k16.f32.bf16.bf16.f32",
        "m16n8k4.f32.tf32.tf32.f32",
        "m16n8k8.f32.tf32.tf32.f32");
  }

  @Test
  void tinyFloats() {
    check(
        "m16n8k16.f16.e5m2.e4m3.f16",
        "m16n8k32.f32.e4m3.e5m2.f32",
        "m16n8k32.f32.e2m1.e3m2.f32.kind::f8f6f4");
  }

  @Test
  void doubles() {
    check(
        "m8n8k4.f64.f64.f64.f64",
        "m8n8k4.f64.f64.f64.f64.rz",
        "m16n8k4.f64.f64.f64.f64.rp",
        "m16n8k8.f64.f64.f64.f64.rn",
        "m16n8k16.f64.f64.f64.f64");
  }

  @Test
  void integers() {
    check(
        "m8n8k16.s32.s8.u8.s32.satfinite",
        "m16n8k16.s32.u8.s8.s32",
        "m16n8k32.s32.s8.s8.s32.satfinite",
        "m8n8k32.s32.u4.u4.s32",
        "m16n8k32.s32.s4.u4.s32.satfinite",
        "m16n8k64.s32.u4.s4.s32",
        "m8n8k128.s32.b1.b1.s32.xor.popc",
        "m16n8k128.s32.b1.b1.s32.and.popc",
        "m16n8k256.s32.b1.b1.s32.xor.popc");
  }

  @Test
  void fourProductsAtOnce() {
    Probe.check(
        Probe.NEWEST,
        List.of(
            quads("row", "col", "f16", "f16"),
            quads("col", "row", "f32", "f32"),
            quads("row", "row", "f32", "f16"),
            quads("col", "col", "f16", "f16")));
  }

  private void check(String... variants) {
    Probe.check(Probe.NEWEST, Stream.of(variants).map(this::product).toList());
  }

  private Probe product(String variant) {
    String[] parts = variant.split("\\.", -1);
    int[] sizes =
        Stream.of(parts[0].substring(1).split("[nk]")).mapToInt(Integer::parseInt).toArray();
    int m = sizes[0];
    int k = sizes[2];
    Matrix a = Matrix.random(random, parts[2], m, k);
    Matrix b = Matrix.random(random, parts[3], k, 8);
    Matrix c = Matrix.random(random, parts[4], m, 8);
    Matrix d = a.multiplyAdd(b, c, parts[1], variant);

    int packed = Math.max(1, 32 / Matrix.bits(parts[2]));
    int bands = m / 8;
    IntBinaryOperator aRow = (lane, i) -> lane / 4 + i / packed % bands * 8;
    IntBinaryOperator aColumn =
        (lane, i) -> lane % 4 * packed + i % packed + i / packed / bands * 4 * packed;
    IntBinaryOperator bRow = (lane, i) -> lane % 4 * packed + i % packed + i / packed * 4 * packed;
    IntBinaryOperator cRow = (lane, i) -> lane / 4 + i / 2 * 8;
    IntBinaryOperator cColumn = (lane, i) -> lane % 4 * 2 + i % 2;
    int[][][] fragments = new int[LANES][][];
    Arrays.setAll(
        fragments,
        lane ->
            new int[][] {
              a.fragment(lane, m * k / LANES, aRow, aColumn),
              b.fragment(lane, k * 8 / LANES, bRow, (own, _) -> own / 4),
              c.fragment(lane, m * 8 / LANES, cRow, cColumn),
              d.fragment(lane, m * 8 / LANES, cRow, cColumn)
            });
    return probe("row.col." + variant, fragments);
  }

  private Probe quads(String aOrder, String bOrder, String dType, String cType) {
    IntBinaryOperator line = (lane, _) -> lane % 4 + lane / 16 * 4;
    IntBinaryOperator element = (_, i) -> i;
    IntBinaryOperator across = (lane, i) -> i + lane / 16 * 4;
    IntBinaryOperator inQuad = (lane, _) -> lane % 4;
    IntBinaryOperator singleRow = (lane, i) -> (lane & 1) + (i & 2) + lane / 16 * 4;
    IntBinaryOperator singleColumn = (lane, i) -> (i & 4) + (lane & 2) + (i & 1);
    int[][][] fragments = new int[LANES][][];
    for (int product = 0; product < 4; product++) {
      Matrix a = Matrix.random(random, "f16", 8, 4);
      Matrix b = Matrix.random(random, "f16", 4, 8);
      Matrix c = Matrix.random(random, cType, 8, 8);
      Matrix d = a.multiplyAdd(b, c, dType, "");
      for (int member = 0; member < 8; member++) {
        int lane = 4 * product + member % 4 + member / 4 * 16;
        fragments[lane] =
            new int[][] {
              aOrder.equals("row")
                  ? a.fragment(lane, 4, line, element)
                  : a.fragment(lane, 4, across, inQuad),
              bOrder.equals("row")
                  ? b.fragment(lane, 4, inQuad, across)
                  : b.fragment(lane, 4, element, line),
              cType.equals("f16")
                  ? c.fragment(lane, 8, line, element)
                  : c.fragment(lane, 8, singleRow, singleColumn),
              dType.equals("f16")
                  ? d.fragment(lane, 8, line, element)
                  : d.fragment(lane, 8, singleRow, singleColumn)
            };
      }
    }
    return probe(String.join(".", "m8n8k4", aOrder, bOrder, dType, "f16.f16", cType), fragments);
  }

  /** {@code fragments} has each lane's words of A, B, C and D. */
  private static Probe probe(String modifiers, int[][][] fragments) {
    int each = modifiers.contains("f64") ? 2 : 1;
    String prefix = each == 2 ? "%rd" : "%r";
    int[] counts = Stream.of(fragments[0]).mapToInt(words -> words.length / each).toArray();
    var code = new StringBuilder();
    for (int i = 0; each == 2 && i < counts[0] + counts[1] + counts[2]; i++) {
      code.append("mov.b64 %%rd%d, %s;\n".formatted(i, vector("%r", 2 * i, 2)));
    }
    code.append(
        "mma.sync.aligned.%s %s, %s, %s, %s;\n"
            .formatted(
                modifiers,
                vector(prefix, 48 / each, counts[3]),
                vector(prefix, 0, counts[0]),
                vector(prefix, counts[0], counts[1]),
                vector(prefix, counts[0] + counts[1], counts[2])));
    for (int i = 24; each == 2 && i < 24 + counts[3]; i++) {
      code.append("mov.b64 %s, %%rd%d;\n".formatted(vector("%r", 2 * i, 2), i));
    }
    return Probe.inRegisters(
        modifiers,
        code.toString(),
        Stream.of(fragments).map(own -> Probe.join(own[0], own[1], own[2])).toArray(int[][]::new),
        Stream.of(fragments).map(own -> own[3]).toArray(int[][]::new));
  }

  @Test
  void moves() {
    int[][] rows = new int[LANES][];
    Arrays.setAll(rows, _ -> random.ints(4).toArray());
    int[][] straight = tiles(rows, 4, false);
    int[][] turned = tiles(rows, 4, true);
    // The rows lie in shared memory in reverse order.
    String ownRow =
        "mov.u64 %rd0, scratch; mad.wide.s32 %rd0, %lane, -16, %rd0; add.u64 %rd0, %rd0, 496;";
    String write = ownRow + "st.shared.v4.b32 [%rd0], {%r0, %r1, %r2, %r3};";
    String generic = "cvta.shared.u64 %rd1, %rd0;";
    String read = "ld.shared.v4.b32 {%r48, %r49, %r50, %r51}, [%rd0];";
    String load = "ldmatrix.sync.aligned.m8n8.b16";
    String store = ownRow + generic + "stmatrix.sync.aligned.m8n8.b16";
    Probe.check(
        Probe.NEWEST,
        List.of(
            move(write + load + ".x4.shared " + vector("%r", 48, 4) + ", [%rd0];", rows, straight),
            move(write + load + ".x1.shared {%r48}, [%rd0];", rows, tiles(rows, 1, false)),
            move(
                write + generic + load + ".x2.trans {%r48, %r49}, [%rd1];",
                rows,
                tiles(rows, 2, true)),
            move(store + ".x4 [%rd1], " + vector("%r", 0, 4) + ";" + read, straight, rows),
            move(
                store + ".x4.trans.shared [%rd0], " + vector("%r", 0, 4) + ";" + read,
                turned,
                rows),
            move(
                "movmatrix.sync.aligned.m8n8.trans.b16 %r48, %r0;",
                straight, tiles(rows, 1, true))));
  }

  private static Probe move(String code, int[][] inputs, int[][] expected) {
    return Probe.inRegisters(code, code, inputs, expected);
  }

  /** Each lane's registers for the first {@code count} matrices, which have eight rows each. */
  private static int[][] tiles(int[][] rows, int count, boolean transposed) {
    IntBinaryOperator half =
        (row, column) -> (rows[row][column / 2] >>> (column % 2 * 16)) & 0xffff;
    int[][] lanes = new int[LANES][];
    Arrays.setAll(
        lanes,
        lane ->
            IntStream.range(0, count)
                .map(tile ->
                    transposed
                        ? half.applyAsInt(8 * tile + lane % 4 * 2, lane / 4)
                            | half.applyAsInt(8 * tile + lane % 4 * 2 + 1, lane / 4) << 16
                        : rows[8 * tile + lane / 4][lane % 4])
                .toArray());
    return lanes;
  }
}
