package dev.ptxport.devicetests.integer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.devicetests.PtxModule;
import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Workload;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Pieces of PTX, each with the function that it must compute. All run in one module: on edge and
 * random values that the device loads, and on constants that the translator folds.
 *
 * <p>A piece reads the inputs {@code a}, {@code b}, {@code c} and {@code e} from registers such as
 * {@code a16}, {@code a32} and {@code a64}, and the lowest bit of {@code c} from {@code pc}. Its
 * result is whichever of {@code d16}, {@code d32} and {@code d64} it names last. It may use {@code
 * p}, {@code q}, {@code x16} to {@code y64}, and 8 bytes at the address in {@code cell}.
 */
final class Formulas {
  record Inputs(long a, long b, long c, long e) {
    boolean predicate() {
      return (c & 1) != 0;
    }

    @Override
    public String toString() {
      return "a=%#x b=%#x c=%#x e=%#x".formatted(a, b, c, e);
    }
  }

  @FunctionalInterface
  interface Oracle {
    long apply(Inputs in);
  }

  private record Formula(String ptx, Oracle oracle, int bits) {}

  private static final long[] EDGES = {
    0,
    1,
    2,
    15,
    16,
    31,
    32,
    33,
    63,
    64,
    255,
    256,
    -1,
    -2,
    0x7fff,
    0x8000,
    0xffff,
    0x7f_ffff,
    0x80_0000,
    0x807f_ffffL,
    0x7fff_ffff,
    0x8000_0000L,
    0xffff_ffffL,
    0x1_0000_0000L,
    0x7f80_ff01,
    0x7c00_7bff,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };
  private static final List<String> NAMES = List.of("a", "b", "c", "e");
  private static final int BLOCK = 64;
  private static final int SAMPLES = 32 * BLOCK;
  private static final int FOLDED_SAMPLES = 6;

  private final List<Formula> formulas = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Inputs> samples = IntStream.range(0, SAMPLES).mapToObj(this::sample).toList();

  void add(String ptx, Oracle oracle) {
    int last =
        IntStream.of(16, 32, 64).map(bits -> ptx.lastIndexOf("d" + bits)).max().orElseThrow();
    formulas.add(new Formula(ptx, oracle, Integer.parseInt(ptx.substring(last + 1, last + 3))));
  }

  /** Runs the pieces on loaded values alone, for those that have nothing to fold. */
  void verifyOnDevices() {
    verify(0);
  }

  void verify() {
    verify(FOLDED_SAMPLES);
  }

  private void verify(int foldedSamples) {
    int[] folded = random.ints((long) foldedSamples * formulas.size(), 0, SAMPLES).toArray();
    long[] inputs = samples.stream().flatMapToLong(Formulas::words).toArray();
    var buffers =
        Map.of(
            "in", Buffer.of(ElementType.U64, ElementType.U64.toBytes(inputs)),
            "loaded", Buffer.zeroed(ElementType.U64, (long) SAMPLES * formulas.size()),
            "folded", Buffer.zeroed(ElementType.U64, folded.length + 1L));
    PtxModule.of(module(folded))
        .runEverywhere(
            Workload.of(buffers, launch("loaded", SAMPLES / BLOCK, BLOCK), launch("folded", 1, 1)))
        .forEach((target, result) -> {
          assertThat(
                  mistakes(
                      result.bytes("loaded"),
                      IntStream.range(0, SAMPLES * formulas.size())
                          .map(i -> i % SAMPLES)
                          .toArray()))
              .as("loaded, on %s", target)
              .isEmpty();
          assertThat(mistakes(result.bytes("folded"), folded))
              .as("folded, on %s", target)
              .isEmpty();
        });
  }

  /** The first wrong result of each formula, given the sample behind every result. */
  private List<String> mistakes(byte[] bytes, int[] sampleOf) {
    var results = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    int each = sampleOf.length / formulas.size();
    List<String> mistakes = new ArrayList<>();
    for (int f = 0; f < formulas.size(); f++) {
      Formula formula = formulas.get(f);
      long mask = -1L >>> (Long.SIZE - formula.bits());
      for (int i = f * each; i < (f + 1) * each; i++) {
        Inputs in = samples.get(sampleOf[i]);
        long expected = formula.oracle().apply(in) & mask;
        long found = results.get(i) & mask;
        if (found != expected) {
          mistakes.add(
              "%n%s with %s gave %#x, not %#x".formatted(formula.ptx(), in, found, expected));
          break;
        }
      }
    }
    return mistakes;
  }

  private String module(int[] folded) {
    var loaded = new StringBuilder("mov.u32 x32, %ctaid.x; mov.u32 y32, %tid.x;\n");
    loaded.append("mad.lo.u32 x32, x32, %d, y32;\n".formatted(BLOCK));
    loaded.append("mad.wide.u32 in, x32, 32, in; mad.wide.u32 out, x32, 8, out;\n");
    NAMES.forEach(name -> loaded.append(load(name, 0)).append(narrow(name)));
    for (int f = 0; f < formulas.size(); f++) {
      loaded.append(run(formulas.get(f), f * SAMPLES));
    }
    var constant = new StringBuilder();
    for (int i = 0; i < folded.length; i++) {
      long[] values = words(samples.get(folded[i])).toArray();
      for (String name : NAMES) {
        // With one unknown operand, the translator simplifies instead of folding.
        constant.append(
            i % FOLDED_SAMPLES == NAMES.indexOf(name) && i % FOLDED_SAMPLES < 2
                ? load(name, folded[i])
                : "mov.b64 %s64, %#x;".formatted(name, values[NAMES.indexOf(name)]));
        constant.append(narrow(name));
      }
      constant.append(run(formulas.get(i / FOLDED_SAMPLES), i));
    }
    return ".version 8.7\n.target sm_90\n.address_size 64\n"
        + kernel("loaded", loaded)
        + kernel("folded", constant);
  }

  private static String kernel(String name, CharSequence body) {
    String registers =
        IntStream.of(16, 32, 64)
            .mapToObj(bits -> ".reg .b# a#, b#, c#, d#, e#, x#, y#;".replace("#", "" + bits))
            .collect(joining("\n"));
    return """
    .entry %s(.param .u64 inputs, .param .u64 outputs) {
    %s
    .reg .b64 in, out, cell;
    .reg .pred p, q, pc;
    ld.param.u64 in, [inputs];
    ld.param.u64 out, [outputs];
    %s}
    """
        .formatted(name, registers, body);
  }

  private static String load(String name, int sample) {
    return "ld.global.b64 %s64, [in+%d];".formatted(name, 32 * sample + 8 * NAMES.indexOf(name));
  }

  private static String narrow(String name) {
    return " cvt.u32.u64 #32, #64; cvt.u16.u64 #16, #64;\n".replace("#", name)
        + (name.equals("c") ? "and.b32 x32, c32, 1; setp.ne.b32 pc, x32, 0;\n" : "");
  }

  private static String run(Formula formula, int slot) {
    return "add.u64 cell, out, %d; %s; st.global.b%d [cell], d%<d;\n"
        .formatted(8L * slot, formula.ptx(), formula.bits());
  }

  private static Launch launch(String kernel, int blocks, int threads) {
    return new Launch(
        kernel,
        Dim3.of(blocks),
        Dim3.of(threads),
        0,
        List.of(Argument.address("in", 0), Argument.address(kernel, 0)));
  }

  /** Every pair of edge values comes first. */
  private Inputs sample(int index) {
    return index < EDGES.length * EDGES.length
        ? new Inputs(EDGES[index / EDGES.length], EDGES[index % EDGES.length], any(), any())
        : new Inputs(any(), any(), any(), any());
  }

  private long any() {
    return switch (random.nextInt(5)) {
      case 0 -> EDGES[random.nextInt(EDGES.length)];
      case 1 -> random.nextInt(-8, 70);
      case 2 -> random.nextLong() >> random.nextInt(Long.SIZE);
      default -> random.nextLong();
    };
  }

  private static LongStream words(Inputs in) {
    return LongStream.of(in.a(), in.b(), in.c(), in.e());
  }
}
