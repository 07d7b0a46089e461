package dev.ptxport.devicetests.warps;

import static dev.ptxport.devicetests.warps.Probe.LANES;
import static dev.ptxport.devicetests.warps.Probe.vector;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code wmma}, from memory to memory. A variant names the orders of A, B, C and D, then types. */
class WmmaTest {
  private final Random random = new Random(70);

  @Test
  void floats() {
    check(
        "m16n16k16 row col row col f32 f16 f16",
        "m8n32k16 col row col row f16 f16 f32",
        "m32n8k16 row row row col f16 f16 f16",
        "m32n8k16 col col col row f32 bf16 f32",
        "m16n16k8 col row row row f32 tf32 f32",
        "m8n8k4 col row col row f64 f64 f64 .rm");
  }

  @Test
  void integers() {
    check(
        "m16n16k16 col row row col s32 s8 s32 .satfinite",
        "m8n32k16 row col col row s32 u8 s32",
        "m32n8k16 col col row row s32 s8 s32",
        "m8n8k32 row col row col s32 s4 s32 .satfinite",
        "m8n8k128 row col col row s32 b1 s32 .xor.popc");
  }

  @Test
  void accumulatorIsTwoOfMmaSideBySide() {
    Matrix c = Matrix.random(random, "f32", 16, 16);
    int[][] expected = new int[LANES][];
    Arrays.setAll(
        expected,
        own ->
            c.fragment(
                own,
                8,
                (lane, i) -> lane / 4 + i / 2 % 2 * 8,
                (lane, i) -> lane % 4 * 2 + i % 2 + i / 4 * 8));
    String code = "wmma.load.c.sync.aligned.row.m16n16k16.f32 " + vector("%r", 48, 8) + ", [%in];";
    Probe stores = Probe.inRegisters("load.c", code, new int[LANES][0], expected);
    Probe.check(
        Probe.NEWEST,
        List.of(new Probe(stores.name(), stores.code(), c.stored(true, 0), stores.expected())));
  }

  @Test
  void firstVersionSaturatesFloatsAndNeedsNoAligned() {
    int[] addends = {0x7f800000, 0xff800000, 0x7fc00000, 0x3f800000, 0, 0, 0, 0};
    int[] saturated = {0x7f7fffff, 0xff7fffff, 0, 0x3f800000, 0, 0, 0, 0};
    int[][] inputs = new int[LANES][];
    int[][] expected = new int[LANES][];
    Arrays.fill(inputs, Probe.join(new int[8], addends));
    Arrays.fill(expected, saturated);
    String code =
        "wmma.mma.sync.row.col.m16n16k16.f32.f32.satfinite %s, %2$s, %2$s, %3$s;"
            .formatted(vector("%r", 48, 8), vector("%r", 0, 8), vector("%r", 8, 8));
    Probe.check(
        ".version 6.0\n.target sm_70", List.of(Probe.inRegisters(code, code, inputs, expected)));
  }

  private void check(String... variants) {
    Probe.check(Probe.NEWEST, Stream.of(variants).map(this::product).toList());
  }

  private Probe product(String variant) {
    String[] words = (variant + " ").split(" ", -1);
    String shape = words[0];
    int[] sizes = Stream.of(shape.substring(1).split("[nk]")).mapToInt(Integer::parseInt).toArray();
    Matrix a = Matrix.random(random, words[6], sizes[0], sizes[2]);
    Matrix b = Matrix.random(random, words[6], sizes[2], sizes[1]);
    Matrix c = Matrix.random(random, words[7], sizes[0], sizes[1]);
    List<Matrix> matrices = List.of(a, b, c, a.multiplyAdd(b, c, words[5], words[8]));

    String[] registers = new String[4];
    String[] moves = new String[4];
    int[][] memory = new int[4][];
    int offset = 0;
    for (int i = 0; i < 4; i++) {
      Matrix matrix = matrices.get(i);
      int bits = Matrix.bits(matrix.type());
      int count = matrix.rows() * matrix.columns() * bits / Math.max(32, bits) / LANES;
      boolean repeats = i < 2 && matrix.type().equals("f16");
      registers[i] = vector(bits == 64 ? "%rd" : "%r", 8 * i, repeats ? 8 : count);
      boolean byRows = words[1 + i].equals("row");
      int padding = random.nextBoolean() ? 256 / bits : 0;
      memory[i] = matrix.stored(byRows, padding);
      int stride = (byRows ? matrix.columns() : matrix.rows()) + padding;
      moves[i] =
          "wmma.%s.sync.aligned.%s.%s%s.%s %s%s;\n"
              .formatted(
                  i < 3 ? "load." + "abc".charAt(i) : "store.d",
                  words[1 + i],
                  shape,
                  random.nextBoolean() ? ".global" : "",
                  matrix.type(),
                  i < 3 ? registers[i] + ", [%in+" + offset + "]" : "[%out], " + registers[i],
                  padding == 0 ? "" : ", " + stride);
      offset += 4 * memory[i].length;
    }
    String factors = a.type().equals("f16") ? "" : ("." + a.type()).repeat(2);
    String multiply =
        "wmma.mma.sync.aligned.%s.%s.%s.%s%s.%s%s %s, %s, %s, %s;\n"
            .formatted(
                words[1],
                words[2],
                shape,
                words[5],
                factors,
                words[7],
                words[8],
                registers[3],
                registers[0],
                registers[1],
                registers[2]);
    return new Probe(
        variant,
        moves[0] + moves[1] + moves[2] + multiply + moves[3],
        Probe.join(memory[0], memory[1], memory[2]),
        memory[3]);
  }
}
