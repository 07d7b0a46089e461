package dev.ptxport.devicetests.programs;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.devicetests.PtxModule;
import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.translator.Unoptimized;
import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random programs give the simulator's buffers everywhere. {@code -Dprograms=500} runs more. */
class RandomProgramsTest {
  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("programs", 16));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreeWithTheSimulator(long seed) {
    var program = new RandomProgram(seed);
    check(program, PtxModule.of(program.ptx()));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreeWithTheSimulatorWithPassesOff(long seed) {
    var program = new RandomProgram(seed);
    check(program, PtxModule.of(program.ptx(), Unoptimized::translate));
  }

  @Test
  void takeEveryShape() {
    Options options = Options.DEFAULT.withProfile(Profile.SUBGROUP32);
    assertThat(
            seeds()
                .mapToObj(seed ->
                    PtxModule.of(new RandomProgram(seed).ptx())
                        .translate(options)
                        .reflection()
                        .kernels()
                        .getFirst()
                        .shape()))
        .contains(Kernel.Shape.values());
  }

  static void check(RandomProgram program, PtxModule module) {
    int[] expected =
        IntStream.range(0, RandomProgram.BLOCKS)
            .flatMap(block -> Simulator.run(program.steps, block, program.threads))
            .toArray();
    var arguments =
        List.of(
            Argument.address("out", 0), Argument.scalar(ElementType.U32, RandomProgram.ARGUMENT));
    var launch =
        new Launch("k", Dim3.of(RandomProgram.BLOCKS), Dim3.of(program.threads), 0, arguments);
    module
        .runEverywhere(
            Workload.of(Map.of("out", Buffer.zeroed(ElementType.U32, expected.length)), launch))
        .forEach((target, result) -> {
          var actual = new int[expected.length];
          ByteBuffer.wrap(result.bytes("out")).order(LITTLE_ENDIAN).asIntBuffer().get(actual);
          assertThat(actual).as("%s on%n%s", target, program.ptx()).isEqualTo(expected);
        });
  }
}
