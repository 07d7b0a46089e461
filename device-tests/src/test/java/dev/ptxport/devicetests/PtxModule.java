package dev.ptxport.devicetests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.runner.opencl.OpenClDevice;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.DiagnosticRenderer;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.api.Translation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * PTX to run on the targets. It is translated once for each set of options, and {@code spirv-val}
 * checks each distinct binary.
 *
 * <pre>{@code
 * var module = PtxModule.of(ptx);
 * module.runEverywhere(Workload.of(buffers, launch)).forEach((target, result) -> ...);
 * }</pre>
 */
public final class PtxModule {
  private static final Translator TRANSLATOR = new Translator();

  private final String name;
  private final byte[] source;
  private BiFunction<byte[], Options, Translation> translator = TRANSLATOR::translate;
  private final Map<Options, Translation> translations = new HashMap<>();
  private final Set<ByteBuffer> validated = new HashSet<>();

  PtxModule(String name, byte[] source) {
    this.name = name;
    this.source = source;
  }

  public static PtxModule of(String ptx) {
    return new PtxModule("test.ptx", ptx.getBytes(UTF_8));
  }

  public static PtxModule of(String ptx, BiFunction<byte[], Options, Translation> translator) {
    PtxModule module = of(ptx);
    module.translator = translator;
    return module;
  }

  /** The results on each selected target that gets a binary of its own; all have succeeded. */
  public Map<Target, Result> runEverywhere(Workload workload) {
    var results = new EnumMap<Target, Result>(Target.class);
    for (Target target : distinctTargets(Map.of())) {
      Result result = run(target, Map.of(), workload);
      assertThat(result.status())
          .as("%s: %s", target, result.message())
          .isEqualTo(Status.SUCCEEDED);
      results.put(target, result);
    }
    return results;
  }

  /** Runs on one target, whatever the outcome. */
  public Result run(Target target, Map<String, String> options, Workload workload) {
    OpenClDevice device = target.device();
    var request =
        new Request(source, options, null, workload)
            .withOption("profile", target.profile().toString());
    return device.run(
        new Planner(request, this::translate).plan(List.of(device.description())).job());
  }

  /** The selected targets, less the sub-group one where it would only repeat the portable one. */
  public List<Target> distinctTargets(Map<String, String> options) {
    var targets = new ArrayList<>(Target.selected());
    if (targets.containsAll(List.of(Target.INTEL, Target.INTEL_SUBGROUP32))) {
      Options given = Options.DEFAULT;
      for (var option : options.entrySet()) {
        given = given.with(option.getKey(), option.getValue());
      }
      byte[] portable = translate(given.withProfile(Profile.PORTABLE)).spirv();
      if (Arrays.equals(portable, translate(given.withProfile(Profile.SUBGROUP32)).spirv())) {
        targets.remove(Target.INTEL_SUBGROUP32);
      }
    }
    return targets;
  }

  /** Fails the calling test, showing the diagnostics, unless valid SPIR-V comes out. */
  public Translation.Success translate(Options options) {
    Translation translation =
        translations.computeIfAbsent(options, _ -> translator.apply(source, options));
    if (!(translation instanceof Translation.Success success)) {
      throw new AssertionError(
          DiagnosticRenderer.render(name, source, translation.diagnostics(), false));
    }
    if (validated.add(ByteBuffer.wrap(success.spirv()))) {
      Tool.run(success.spirv(), "spirv-val", "--target-env", "spv1.4", "-");
    }
    return success;
  }
}
