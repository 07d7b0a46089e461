package dev.ptxport.runner.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.runner.model.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxedRunnerTest {
  private static final String SPIN =
      """
      .version 8.0
      .target sm_70
      .address_size 64
      .entry spin(.param .u64 flag) {
        .reg .u32 %r;
        .reg .u64 %rd;
        .reg .pred %p;
        ld.param.u64 %rd, [flag];
      again:
        ld.volatile.global.u32 %r, [%rd];
        setp.eq.u32 %p, %r, 0;
        @%p bra again;
        ret;
      }
      """;

  @Test
  void stopsAKernelThatNeverEndsAndLeavesNoProcess() throws Exception {
    List<ProcessHandle> processes;
    try (var runner =
        SandboxedRunner.open(SandboxSettings.defaults().withTimeout(Duration.ofSeconds(1)))) {
      processes = ProcessHandle.current().descendants().toList();
      assertThat(Footprint.of(ProcessHandle.current()).memoryBytes()).isGreaterThan(10 << 20);

      Result result = runner.run(spin(8)).result();

      assertThat(result.status()).isEqualTo(Status.TIMED_OUT);
      assertThat(result.message()).endsWith("at the limit of 1000 ms");
    }
    assertThat(processes)
        .isNotEmpty()
        .allSatisfy(process -> assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(1)));
  }

  @Test
  void stopsAProcessThatTakesTooMuchMemory() throws Exception {
    var settings = new SandboxSettings(Duration.ofMinutes(3), 800 << 20, 0, false, System.getenv());
    try (var runner = SandboxedRunner.open(settings)) {
      Request greedy = spin(800 << 20);
      assertThatThrownBy(() -> runner.run(greedy)).hasMessageContaining("no device can run this");

      Device overstated = runner.devices().getFirst().withMemoryBytes(1 << 30);
      Result result = runner.run(Planner.uncached(greedy).plan(List.of(overstated)).job());

      assertThat(result.status()).isEqualTo(Status.FAILED);
      assertThat(result.message()).contains("more than 800 MB");
    }
  }

  @Test
  void doesNotOpenWithoutBubblewrap() {
    assertDoesNotOpen(Map.of(), "install the package bubblewrap");
  }

  @Test
  void doesNotOpenWhenBubblewrapFails(@TempDir Path folder) throws IOException {
    Path bwrap =
        Files.writeString(
            folder.resolve("bwrap"), "#!/bin/sh\necho 'bwrap: No permissions' >&2\nexit 1\n");
    assertThat(bwrap.toFile().setExecutable(true)).isTrue();
    Files.writeString(folder.resolve("any.icd"), "libany.so");

    assertDoesNotOpen(
        Map.of("PATH", folder.toString(), "OCL_ICD_VENDORS", folder.toString()),
        "the sandbox does not work here");
  }

  @Test
  void doesNotOpenWithoutARuntime(@TempDir Path folder) {
    assertDoesNotOpen(
        Map.of("PATH", System.getenv("PATH"), "OCL_ICD_VENDORS", folder.toString()),
        "there is no OpenCL runtime in " + folder);
  }

  private static Request spin(int bufferBytes) {
    var launch =
        new Launch("spin", Dim3.of(1), Dim3.of(1), 0, List.of(Argument.address("flag", 0)));
    var buffers = Map.of("flag", Buffer.zeroed(ElementType.U8, bufferBytes));
    var workload =
        new Workload(buffers, Map.of(), List.of(launch), List.of(), Workload.DEFAULT_HEAP_BYTES);
    return new Request(SPIN.getBytes(UTF_8), Map.of(), null, workload);
  }

  private static void assertDoesNotOpen(Map<String, String> environment, String message) {
    var settings = new SandboxSettings(Duration.ofMinutes(1), 1 << 30, 0, false, environment);

    assertThatThrownBy(() -> SandboxedRunner.open(settings))
        .isInstanceOf(SandboxException.class)
        .hasMessageContaining(message);
  }
}
