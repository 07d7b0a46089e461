package dev.ptxport.devicetests.warps;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.devicetests.PtxModule;
import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Workload;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A piece of PTX for one warp, with the memory that it reads at {@code %in} and what it must leave
 * at {@code %out}. It may use {@code %lane}, {@code %r0} to {@code %r63} and {@code %p0}.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Probe(String name, String code, int[] input, int[] expected) {
  static final int LANES = 32;
  static final String NEWEST = ".version 8.8\n.target sm_120a";

  /** Each lane gets its inputs in {@code %r0} and on, and leaves its results in {@code %r48} on. */
  static Probe inRegisters(String name, String code, int[][] inputs, int[][] expected) {
    var all = new StringBuilder();
    all.append("mad.wide.u32 %%own, %%lane, %d, %%in;\n".formatted(4 * inputs[0].length));
    for (int i = 0; i < inputs[0].length; i++) {
      all.append("ld.global.b32 %%r%d, [%%own+%d];\n".formatted(i, 4 * i));
    }
    all.append(code);
    all.append("\nmad.wide.u32 %%own, %%lane, %d, %%out;\n".formatted(4 * expected[0].length));
    for (int i = 0; i < expected[0].length; i++) {
      all.append("st.global.b32 [%%own+%d], %%r%d;\n".formatted(4 * i, 48 + i));
    }
    return new Probe(name, all.toString(), join(inputs), join(expected));
  }

  /** A vector of registers, such as <code>{%r2, %r3}</code>. */
  static String vector(String prefix, int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(i -> prefix + i)
        .collect(Collectors.joining(", ", "{", "}"));
  }

  static int[] join(int[]... parts) {
    return Stream.of(parts).flatMapToInt(IntStream::of).toArray();
  }

  /** Runs the probes one after another, in one kernel, on every target. */
  static void check(String header, List<Probe> probes) {
    int[] input = join(probes.stream().map(Probe::input).toArray(int[][]::new));
    int words = probes.stream().mapToInt(probe -> probe.expected.length).sum();
    var buffers =
        Map.of(
            "in",
            Buffer.of(
                ElementType.U32,
                ElementType.U32.toBytes(IntStream.of(input).asLongStream().toArray())),
            "out",
            Buffer.zeroed(ElementType.U32, words));
    var arguments = List.of(Argument.address("in", 0), Argument.address("out", 0));
    var launch = new Launch("k", Dim3.of(1), Dim3.of(LANES), 0, arguments);
    PtxModule.of(kernel(header, probes))
        .runEverywhere(Workload.of(buffers, launch))
        .forEach((target, result) -> {
          int[] output = new int[words];
          ByteBuffer.wrap(result.bytes("out")).order(LITTLE_ENDIAN).asIntBuffer().get(output);
          int at = 0;
          for (Probe probe : probes) {
            assertThat(Arrays.copyOfRange(output, at, at + probe.expected.length))
                .as("%s on %s", probe.name, target)
                .isEqualTo(probe.expected);
            at += probe.expected.length;
          }
        });
  }

  private static String kernel(String header, List<Probe> probes) {
    String steps =
        probes.stream()
            .map(probe ->
                "{\n%s\n}\nadd.u64 %%in, %%in, %d;\nadd.u64 %%out, %%out, %d;\n"
                    .formatted(probe.code, 4 * probe.input.length, 4 * probe.expected.length))
            .collect(Collectors.joining());
    return header
        + """

        .address_size 64
        .visible .entry k(.param .u64 in, .param .u64 out)
        {
        .reg .pred %p0;
        .reg .b32 %lane, %r<64>;
        .reg .b64 %in, %out, %own, %rd<32>;
        .shared .align 16 .b8 scratch[512];
        mov.u32 %lane, %laneid;
        ld.param.u64 %in, [in];
        ld.param.u64 %out, [out];
        """
        + steps
        + "ret;\n}\n";
  }
}
