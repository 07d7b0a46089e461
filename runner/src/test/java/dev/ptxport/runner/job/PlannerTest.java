package dev.ptxport.runner.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.runner.wire.JobCodec;
import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.api.Reflection;
import dev.ptxport.translator.api.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Plans against reflections made here, so that each rule of the ABI shows by itself. */
class PlannerTest {
  private static final Device INTEL = device("intel", "Intel(R) OpenCL", "Xeon", Device.SUBGROUP32);
  private static final Device POCL =
      device("pocl", "Portable Computing Language", "Intel(R) Xeon", Device.FP64);
  private static final Dim3 GRID = new Dim3(2, 3, 4);

  private final List<Options> translated = new ArrayList<>();
  private List<String> capabilities = List.of();
  private Kernel.LaunchBounds bounds = new Kernel.LaunchBounds(null, null);

  @Test
  void prefersSubgroupsAndKeepsThePortableProgramInReserve() {
    Job job = plan(request(new Dim3(32, 2, 1)), INTEL).job();

    assertThat(job.programs())
        .extracting(Job.Program::profile)
        .containsExactly(Profile.SUBGROUP32, Profile.PORTABLE);
    assertThat(job.programs().getFirst().subgroupKernels()).containsExactly("k");
    Job.Dispatch inLanes = job.programs().getFirst().launches().getFirst();
    assertThat(List.of(inLanes.local(), inLanes.global()))
        .containsExactly(List.of(32L, 2L, 1L), List.of(64L, 6L, 4L));
    Job.Dispatch resumable = job.programs().getLast().launches().getFirst();
    assertThat(List.of(resumable.local(), resumable.global()))
        .containsExactly(List.of(1L), List.of(8L));
  }

  @Test
  void usesOnlyThePortableProgramForRowsOfPartWarps() {
    Job job = plan(request(new Dim3(10, 4, 1)), INTEL).job();

    assertThat(job.programs()).extracting(Job.Program::profile).containsExactly(Profile.PORTABLE);
    assertThat(job.allocations().get(Job.SCRATCH).size()).isEqualTo(8 * 64 * 100);
  }

  @Test
  void showsTheDriverOnlyTheLaunchedKernels() {
    plan(request(Dim3.of(1)), POCL);

    assertThat(translated)
        .containsExactly(Options.DEFAULT, Options.DEFAULT.withKernels(List.of("k")));
  }

  @Test
  void passesOverADeviceThatCannotRunTheModule() {
    capabilities = List.of("Float64");

    assertThat(plan(request(Dim3.of(1)), INTEL, POCL).device()).isEqualTo(POCL);
    assertRefused(
        request(Dim3.of(1)).withDevice("INTEL"), "no device can run this: intel lacks fp64");
  }

  @Test
  void refusesWhatDoesNotFit() {
    Request request = request(Dim3.of(64));
    assertRefused(request.withDevice("radeon"), "unknown device `radeon`; the choices are intel (");
    assertRefused(
        request.withDevice("pocl").withOption("profile", "subgroup32"), "no real 32-wide");
    assertRefused(
        request(new Launch("j", GRID, GRID, 0, List.of())),
        "unknown kernel `j`; the choices are k, idle");
    assertRefused(request(new Launch("k", GRID, GRID, 0, List.of())), "takes 1 arguments, found 0");
    assertRefused(
        request(new Launch("k", GRID, GRID, 0, List.of(Argument.scalar(ElementType.U8, 0)))),
        "has 1 bytes, but parameter `out` takes 8");
    assertRefused(
        request(new Launch("k", GRID, GRID, 65536, List.of(Argument.address("x", 0)))),
        "65536 bytes of shared memory, not 65552");
    bounds = new Kernel.LaunchBounds(List.of(8, 4, 1), null);
    assertRefused(request, ".maxntid of 32 threads");
    bounds = new Kernel.LaunchBounds(null, List.of(32, 2, 1));
    assertRefused(request, ".reqntid 32x2x1, found a block of 64x1x1");
  }

  @Test
  void aJobSurvivesItsEncoding() {
    Job job = plan(request(Dim3.of(32)), INTEL).job();

    assertThat(JobCodec.decode(JobCodec.encode(job))).usingRecursiveComparison().isEqualTo(job);
  }

  private void assertRefused(Request request, String message) {
    assertThatThrownBy(() -> plan(request, INTEL, POCL))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(message);
  }

  private Planner.Plan plan(Request request, Device... devices) {
    return new Planner(request, this::translate).plan(List.of(devices));
  }

  private Translation translate(Options options) {
    translated.add(options);
    boolean subgroups = options.profile() == Profile.SUBGROUP32;
    List<String> names = options.kernels().isEmpty() ? List.of("k", "idle") : options.kernels();
    var requires =
        new Reflection.Requirements(
            "1.4", capabilities, List.of(), subgroups ? 32 : null, 8, 8, "init");
    var reflection =
        new Reflection(
            names.stream().map(name -> kernel(name, subgroups)).toList(), List.of(), requires);
    return new Translation.Success(new byte[] {1, 2}, reflection, List.of());
  }

  private Kernel kernel(String name, boolean subgroups) {
    return new Kernel(
        name,
        name,
        subgroups ? Kernel.Shape.SUBGROUP : Kernel.Shape.RESUMABLE,
        List.of(new Kernel.Parameter("out", 8, 8)),
        List.of(Kernel.HiddenArgument.values()),
        16,
        0,
        subgroups ? 0 : 100,
        bounds);
  }

  private static Request request(Dim3 block) {
    return request(new Launch("k", GRID, block, 0, List.of(Argument.address("x", 0))));
  }

  private static Request request(Launch launch) {
    return new Request(
        new byte[0],
        Map.of(),
        null,
        Workload.of(Map.of("x", Buffer.zeroed(ElementType.U32, 4)), launch));
  }

  private static Device device(String id, String platform, String name, String feature) {
    return new Device(
        id, platform, name, "cpu", "1", "1.4", 8, 1 << 30, 65536, 1024, List.of(feature));
  }
}
