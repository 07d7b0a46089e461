package dev.ptxport.devicetests.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A kernel of random control flow, barriers and shuffles, which is free of races and deadlocks. */
final class RandomProgram {
  static final int REGISTERS = 3;
  static final int ARGUMENT = 5;
  static final int BLOCKS = 3;

  /** Which threads agree on a value, or run a piece of code together. */
  private enum Agreement {
    BLOCK,
    WARP,
    NONE
  }

  final List<Step> steps = new ArrayList<>();
  final int threads;

  private final Random random;
  private final boolean barriers;
  private final boolean shuffles;
  private final boolean tangles;

  /** Whether every lane takes part in each shuffle of its warp, so that none need be counted. */
  private final boolean wholeWarps;

  /** The loosest agreement under which threads synchronise. */
  private final Agreement loosest;

  /** The labels ahead that a jump may go to, once no synchronisation is left for it to skip. */
  private final List<Integer> ahead = new ArrayList<>();

  private boolean synchronizes = true;
  private int labels = 1;
  private int counters;

  RandomProgram(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    threads = List.of(32, 48, 64, 96, 100).get(random.nextInt(5));
    barriers = seed % 2 == 0;
    shuffles = seed % 4 == 1 || seed % 4 == 2;
    tangles = random.nextInt(4) == 0;
    // Lanes of one warp at a barrier and at a shuffle would wait for each other.
    int choices = barriers && shuffles ? 2 : 3;
    loosest =
        random.nextBoolean()
            ? (barriers ? Agreement.BLOCK : Agreement.WARP)
            : Agreement.values()[random.nextInt(choices)];
    wholeWarps = threads % 32 == 0 && loosest != Agreement.NONE;
    if (barriers) {
      publish(0);
      steps.add(new Step.Barrier());
    }
    if (barriers || shuffles) {
      statements(5, 0, Agreement.BLOCK);
      if (barriers && shuffles) {
        shuffleInSomeWarps();
      }
      synchronize();
    }
    synchronizes = false;
    statements(barriers || shuffles ? 3 : 8, 0, Agreement.BLOCK);
    IntStream.range(0, REGISTERS).forEach(this::output);
    steps.add(new Step.Label(0));
    steps.add(new Step.Return());
  }

  String ptx() {
    return """
    .version 8.0
    .target sm_80
    .address_size 64
    .entry k(.param .u64 output, .param .u32 argument)
    {
    .reg .pred p;
    .reg .b32 v<3>, c<999>, thread, lane, block, ofBlock, ofWarp, s, t, x;
    .reg .b64 out;
    .shared .u32 common[128];
    .local .align 8 .u32 own[4];
    mov.u32 thread, %%tid.x; mov.u32 lane, %%laneid; mov.u32 block, %%ctaid.x;
    mad.lo.u32 v0, thread, 3, block; mad.lo.u32 v1, thread, 5, block; mad.lo.u32 v2, thread, 7, block;
    ld.param.u32 t, [argument]; add.u32 ofBlock, block, t; shr.u32 t, thread, 5; add.u32 ofWarp, ofBlock, t;
    st.local.v2.u32 [own], {0, 0}; st.local.v2.u32 [own+8], {0, 0};
    ld.param.u64 out, [output]; mad.lo.u32 t, block, %d, thread; mad.wide.u32 out, t, 4, out;
    %s
    }
    """
        .formatted(threads, steps.stream().map(Step::ptx).collect(Collectors.joining("\n")));
  }

  private void statements(int count, int depth, Agreement together) {
    for (int i = 0; i < count; i++) {
      switch (random.nextInt(depth < 3 ? 12 : 7)) {
        case 0, 1 -> mix(together);
        case 2 -> useLocalMemory();
        case 3 -> output(register());
        case 4, 5 -> {
          if (!synchronizes) {
            maybeSkipAhead();
          } else if (together.compareTo(loosest) <= 0) {
            synchronize();
          }
        }
        case 6 -> maybeLeave(together);
        case 7, 8 -> choose(depth, together);
        case 9 -> loop(depth, together);
        case 10 -> countUp(depth, together);
        default -> tangle(depth, together);
      }
    }
  }

  private void mix(Agreement together) {
    int a = register();
    int b = register();
    int factor = random.nextInt(1000) | 1;
    compute(
        lane -> lane.v[a] = lane.v[a] * factor + lane.v[b] + lane.ofWarp,
        "mad.lo.u32 t, v%1$d, %3$d, v%2$d; add.u32 v%1$d, t, ofWarp;".formatted(a, b, factor));
    if (together != Agreement.NONE) {
      compute(
          lane -> lane.ofWarp = lane.ofWarp * factor + 1,
          "mad.lo.u32 ofWarp, ofWarp, %d, 1;".formatted(factor));
    }
    if (together == Agreement.BLOCK) {
      compute(
          lane -> lane.ofBlock = lane.ofBlock * factor + 3,
          "mad.lo.u32 ofBlock, ofBlock, %d, 3;".formatted(factor));
    }
  }

  private void useLocalMemory() {
    int a = register();
    int fixed = random.nextInt(4);
    compute(
        lane -> lane.local[fixed] = lane.v[a], "st.local.u32 own[%d], v%d;".formatted(fixed, a));
    int b = register();
    if (threads > 64) {
      compute(
          lane -> lane.v[b] ^= lane.local[lane.v[b] & 3],
          "and.b32 t, v%1$d, 3; ld.local.u32 t, own[t]; xor.b32 v%1$d, v%1$d, t;".formatted(b));
    } else {
      compute(
          lane -> lane.v[b] += lane.local[3 - fixed] >>> 16,
          "ld.local.u16 t, [own+%d]; add.u32 v%2$d, v%2$d, t;".formatted(14 - 4 * fixed, b));
    }
  }

  private void output(int register) {
    compute(
        lane -> lane.output = lane.output * 31 + lane.v[register],
        "ld.global.u32 t, [out]; mad.lo.u32 t, t, 31, v%d; st.global.u32 [out], t;"
            .formatted(register));
  }

  private void synchronize() {
    int a = register();
    if (shuffles && (!barriers || random.nextBoolean())) {
      steps.add(new Step.Shuffle(a, 1 + random.nextInt(31), wholeWarps));
    } else if (loosest == Agreement.BLOCK && random.nextInt(4) == 0) {
      steps.add(new Step.Census(a));
    } else {
      int distance = 1 + random.nextInt(threads - 1);
      publish(a);
      steps.add(new Step.Barrier());
      compute(
          lane -> lane.v[a] += lane.shared[(lane.thread + distance) % threads],
          "add.u32 t, thread, %d; rem.u32 t, t, %d; ld.shared.u32 t, common[t]; add.u32 v%3$d, v%3$d, t;"
              .formatted(distance, threads, a));
      steps.add(new Step.Barrier());
    }
  }

  private void shuffleInSomeWarps() {
    int after = labels++;
    steps.add(new Step.Jump(condition(Agreement.WARP, 1, true), after));
    mix(Agreement.WARP);
    steps.add(new Step.Shuffle(register(), 1 << random.nextInt(5), wholeWarps));
    output(register());
    steps.add(new Step.Label(after));
    steps.add(new Step.Barrier());
  }

  private void publish(int register) {
    compute(
        lane -> lane.shared[lane.thread] = lane.v[register],
        "st.shared.u32 common[thread], v%d;".formatted(register));
  }

  private void maybeLeave(Agreement together) {
    Agreement on = agreement();
    if (shuffles && wholeWarps && synchronizes && looser(together, on) == Agreement.NONE) {
      return;
    }
    if (random.nextBoolean()) {
      steps.add(new Step.Jump(condition(on, 7, true), 0));
      return;
    }
    int stay = labels++;
    steps.add(new Step.Jump(condition(on, 7, false), stay));
    output(register());
    steps.add(new Step.Return());
    steps.add(new Step.Label(stay));
  }

  private void maybeSkipAhead() {
    int label = ahead.isEmpty() ? 0 : ahead.get(random.nextInt(ahead.size()));
    steps.add(new Step.Jump(condition(agreement(), 3, true), label));
  }

  private void choose(int depth, Agreement together) {
    Agreement on = agreement();
    int otherwise = labels++;
    int after = labels++;
    steps.add(new Step.Jump(condition(on, 1, true), otherwise));
    ahead.addAll(List.of(after, otherwise));
    statements(2, depth + 1, looser(together, on));
    steps.add(new Step.Jump(Step.Condition.ALWAYS, after));
    steps.add(new Step.Label(ahead.removeLast()));
    statements(random.nextInt(3), depth + 1, looser(together, on));
    ahead.removeLast();
    steps.add(new Step.Label(after));
  }

  private void loop(int depth, Agreement together) {
    Agreement on = agreement();
    int counter = counters++;
    int head = labels++;
    Source rounds = source(on);
    compute(
        lane -> lane.counters.put(counter, rounds.value().applyAsInt(lane) & 3),
        "and.b32 c%d, %s, 3;".formatted(counter, rounds.name()));
    steps.add(new Step.Label(head));
    statements(3, depth + 1, looser(together, on));
    steps.add(new Step.Jump(countDown(counter, Step.Condition.ALWAYS), head));
  }

  /** A loop whose length no driver can bound, of the kind to which PoCL adds barriers. */
  private void countUp(int depth, Agreement together) {
    int counter = counters++;
    int head = labels++;
    compute(lane -> lane.counters.put(counter, 0), "mov.u32 c%d, 0;".formatted(counter));
    steps.add(new Step.Label(head));
    statements(2, depth + 2, together);
    var again =
        new Step.Condition(
            "add.u32 c%1$d, c%1$d, 1; ld.param.u32 t, [argument]; setp.ne.u32 p, c%1$d, t;"
                .formatted(counter),
            lane -> lane.counters.merge(counter, 1, Integer::sum) != ARGUMENT);
    steps.add(new Step.Jump(again, head));
  }

  /** Blocks that jump to each other at random, which often gives a cycle several ways in. */
  private void tangle(int depth, Agreement together) {
    if (!tangles) {
      choose(depth, together);
      return;
    }
    Agreement on = agreement();
    int counter = counters++;
    int first = labels;
    labels += 3;
    compute(lane -> lane.counters.put(counter, 5), "mov.u32 c%d, 5;".formatted(counter));
    for (int block = 0; block < 3; block++) {
      steps.add(
          new Step.Jump(countDown(counter, condition(on, 1, true)), first + random.nextInt(3)));
      steps.add(new Step.Label(first + block));
      statements(2, depth + 2, looser(together, on));
    }
    steps.add(new Step.Jump(countDown(counter, condition(on, 1, false)), first));
  }

  private static Step.Condition countDown(int counter, Step.Condition also) {
    return new Step.Condition(
        also.ptx()
            + " add.s32 c%1$d, c%1$d, -1; setp.ge.and.s32 p, c%1$d, 0, p;".formatted(counter),
        lane -> lane.counters.merge(counter, -1, Integer::sum) >= 0 && also.holds().test(lane));
  }

  private Step.Condition condition(Agreement on, int bits, boolean zero) {
    Source source = source(on);
    int mask = bits << random.nextInt(3);
    return new Step.Condition(
        "and.b32 t, %s, %d; setp.%s.u32 p, t, 0;"
            .formatted(source.name(), mask, zero ? "eq" : "ne"),
        lane -> ((source.value().applyAsInt(lane) & mask) == 0) == zero);
  }

  private record Source(String name, ToIntFunction<Simulator.Lane> value) {}

  private Source source(Agreement agreement) {
    int register = register();
    return switch (agreement) {
      case BLOCK -> new Source("ofBlock", lane -> lane.ofBlock);
      case WARP -> new Source("ofWarp", lane -> lane.ofWarp);
      case NONE -> new Source("v" + register, lane -> lane.v[register]);
    };
  }

  private void compute(Consumer<Simulator.Lane> effect, String ptx) {
    steps.add(new Step.Compute(ptx, effect));
  }

  private Agreement agreement() {
    return Agreement.values()[random.nextInt(3)];
  }

  private static Agreement looser(Agreement a, Agreement b) {
    return a.compareTo(b) > 0 ? a : b;
  }

  private int register() {
    return random.nextInt(REGISTERS);
  }
}
