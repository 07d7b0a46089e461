package dev.ptxport.devicetests.warps;

import static dev.ptxport.devicetests.warps.Probe.LANES;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Warp instructions on random values, against the ISA's definitions. */
class WarpInstructionsTest {
  private static final int NAN = 0x7fffffff;
  private static final int[] FLOATS = {
    0, 0x80000000, 1, 0x80000001, 0x3f800000, 0xc0000000, 0x7f800000, 0xff800000, 0x7fc00001, -1
  };

  private final Random random = new Random(3);
  private final List<Probe> probes = new ArrayList<>();

  @Test
  void shuffles() {
    for (String mode : List.of("up", "down", "bfly", "idx")) {
      for (int round = 0; round < 3; round++) {
        shuffle(mode, lanes(_ -> random.ints(3).toArray()), "%r1, %r2");
      }
      for (int width : List.of(2, 16, 32)) {
        int b = random.nextInt(width);
        int c = (LANES - width) << 8 | (mode.equals("up") ? 0 : 31);
        shuffle(mode, lanes(_ -> new int[] {random.nextInt(), b, c}), b + ", " + c);
      }
    }
    Probe.check(Probe.NEWEST, probes);
  }

  private void shuffle(String mode, int[][] in, String operands) {
    String code = "shfl.sync.%s.b32 %%r48|%%p0, %%r0, %s, -1;".formatted(mode, operands);
    int[][] expected =
        lanes(lane -> {
          int b = in[lane][1] & 31;
          int segment = in[lane][2] >> 8 & 31;
          int bound = (lane & segment) | (in[lane][2] & 31 & ~segment);
          int source =
              switch (mode) {
                case "up" -> lane - b;
                case "down" -> lane + b;
                case "bfly" -> lane ^ b;
                default -> (lane & segment) | (b & ~segment);
              };
          boolean valid = mode.equals("up") ? source >= bound : source <= bound;
          return new int[] {in[valid ? source : lane][0], valid ? 1 : 0};
        });
    probes.add(Probe.inRegisters(code, code + "selp.b32 %r49, 1, 0, %p0;", in, expected));
  }

  @Test
  void integerReductions() {
    var operations =
        new TreeMap<String, IntBinaryOperator>(
            Map.of(
                "add.s32", Integer::sum,
                "min.s32", Math::min,
                "max.s32", Math::max,
                "min.u32", (a, b) -> Integer.compareUnsigned(a, b) < 0 ? a : b,
                "max.u32", (a, b) -> Integer.compareUnsigned(a, b) > 0 ? a : b,
                "and.b32", (a, b) -> a & b,
                "or.b32", (a, b) -> a | b,
                "xor.b32", (a, b) -> a ^ b));
    operations.forEach((name, operation) ->
        inGroups(
            "redux.sync." + name + " %r48, %r0, %r2;",
            random::nextInt,
            (in, _, group) -> group.map(lane -> in[lane][0]).reduce(operation).orElseThrow()));
    Probe.check(Probe.NEWEST, probes);
  }

  @Test
  void floatReductions() {
    for (String name : List.of("min", "max", "min.abs", "max.NaN", "min.NaN", "max.abs.NaN")) {
      inGroups(
          "redux.sync." + name + ".f32 %r48, %r0, %r2;",
          () -> FLOATS[random.nextInt(FLOATS.length)],
          (in, _, group) ->
              group
                  .mapToObj(lane -> Float.intBitsToFloat(in[lane][0]))
                  .map(value -> name.contains("abs") ? Math.abs(value) : value)
                  .filter(value -> name.contains("NaN") || !value.isNaN())
                  .reduce(name.startsWith("min") ? Math::min : Math::max)
                  .map(value -> value.isNaN() ? NAN : Float.floatToIntBits(value))
                  .orElse(NAN));
    }
    Probe.check(Probe.NEWEST, probes);
  }

  @Test
  void votesAndMatches() {
    IntSupplier bit = () -> random.nextInt(2);
    String vote = "setp.ne.u32 %%p0, %%r0, 0; vote.sync.%s.pred %%p0, %%p0, %%r2;";
    String keep = " selp.b32 %r48, 1, 0, %p0;";
    inGroups(
        vote.formatted("all") + keep,
        bit,
        (in, _, group) -> group.allMatch(lane -> in[lane][0] != 0) ? 1 : 0);
    inGroups(
        vote.formatted("any") + keep,
        bit,
        (in, _, group) -> group.anyMatch(lane -> in[lane][0] != 0) ? 1 : 0);
    Reference agreement =
        (in, own, group) -> group.allMatch(lane -> in[lane][0] == in[own][0]) ? 1 : 0;
    inGroups(vote.formatted("uni") + keep, bit, agreement);
    inGroups("match.all.sync.b32 _|%p0, %r0, %r2;" + keep, bit, agreement);
    inGroups(
        "match.all.sync.b32 %r48, %r0, %r2;",
        bit, (in, own, group) -> agreement.of(in, own, group) * in[own][2]);
    inGroups(
        "setp.ne.u32 %p0, %r0, 0; vote.sync.ballot.b32 %r48, !%p0, %r2;",
        bit, (in, _, group) -> mask(group.filter(lane -> in[lane][0] == 0)));
    inGroups(
        "mov.b64 %rd0, {%r0, %r1}; match.any.sync.b64 %r48, %rd0, %r2;",
        bit,
        (in, own, group) ->
            mask(group.filter(lane -> in[lane][0] == in[own][0] && in[lane][1] == in[own][1])));
    inGroups("elect.sync %r48|%p0, %r2;", bit, (_, _, group) -> group.min().orElseThrow());
    Probe.check(Probe.NEWEST, probes);
  }

  private interface Reference {
    int of(int[][] inputs, int own, IntStream group);
  }

  /** Splits the warp at random. A lane has two values, and then the mask of its group. */
  private void inGroups(String code, IntSupplier values, Reference reference) {
    int[] groupOf = random.ints(LANES, 0, 12).toArray();
    IntFunction<IntStream> group =
        own -> IntStream.range(0, LANES).filter(lane -> groupOf[lane] == groupOf[own]);
    int[][] in =
        lanes(own -> new int[] {values.getAsInt(), values.getAsInt(), mask(group.apply(own))});
    int[][] expected = lanes(own -> new int[] {reference.of(in, own, group.apply(own))});
    probes.add(Probe.inRegisters(code, code, in, expected));
  }

  private static int mask(IntStream lanes) {
    return lanes.map(lane -> 1 << lane).sum();
  }

  private static int[][] lanes(IntFunction<int[]> each) {
    return IntStream.range(0, LANES).mapToObj(each).toArray(int[][]::new);
  }
}
