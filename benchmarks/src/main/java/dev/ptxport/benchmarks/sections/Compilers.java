package dev.ptxport.benchmarks.sections;

import static dev.ptxport.benchmarks.report.Units.number;
import static dev.ptxport.benchmarks.report.Units.ratio;
import static dev.ptxport.benchmarks.report.Units.size;
import static dev.ptxport.benchmarks.report.Units.time;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.benchmarks.harness.Command;
import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.harness.Samples;
import dev.ptxport.benchmarks.harness.Service;
import dev.ptxport.benchmarks.harness.Timing;
import dev.ptxport.benchmarks.inputs.Shape;
import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.benchmarks.report.Table;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Profile;
import dev.ptxport.translator.api.Translation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An uncached {@code POST /compile} against the tools that do the nearest jobs. */
final class Compilers {
  private Compilers() {}

  static void llvmSpirv(Lab lab, Table table) throws Exception {
    table.row("Input", "ptxport", "MB/s", "`llvm-spirv`", "Speed");
    for (int megabytes : List.of(1, 10)) {
      Twin.Copies twins = Twin.copies(lab.effort().megabytes(megabytes));
      Command peer = llvmSpirv(lab, twins.openCl(), lab.newFolder().resolve("twins.spv"));
      compare(lab, table, "Twins", List.of(twins.ptx()), List.of(peer));
    }
  }

  static void ptxas(Lab lab, Table table) throws Exception {
    table.row("Input", "ptxport", "MB/s", "`ptxas -O0`", "Speed");
    int megabyte = lab.effort().megabytes(1);
    ptxas(lab, table, "Twins, a file each", Twin.all().stream().map(Twin::bytes).toList());
    ptxas(lab, table, "Twins", List.of(Twin.copies(megabyte).ptx()));
    ptxas(lab, table, "A debug build", List.of(Shape.DEBUG_BUILD.generate(megabyte)));
  }

  static void outputSize(Lab lab, Table table) throws Exception {
    table.row("Kernel", "`portable`", "`subgroup32`", "`llvm-spirv`", "Size, `portable`");
    var ratios = new Samples();
    for (Twin twin : Twin.all()) {
      Path output = lab.newFolder().resolve("twin.spv");
      llvmSpirv(lab, twin.openCl(), output).run();
      double peer = (double) Files.size(output);
      int portable = sizeOf(twin, Profile.PORTABLE);
      ratios.add(portable / peer);
      table.row(
          twin.name(),
          size(portable),
          size(sizeOf(twin, Profile.SUBGROUP32)),
          size(peer),
          ratio(portable / peer));
    }
    table.row("Geometric mean", "", "", "", ratio(ratios.geometricMean()));
  }

  private static int sizeOf(Twin twin, Profile profile) {
    Translation module =
        new Translator().translate(twin.bytes(), Options.DEFAULT.withProfile(profile));
    return ((Translation.Success) module).spirv().length;
  }

  private static void ptxas(Lab lab, Table table, String name, List<byte[]> modules)
      throws Exception {
    var peer = new ArrayList<Command>();
    for (byte[] module : modules) {
      peer.add(ptxas(lab.newFile(".ptx", module)));
    }
    compare(lab, table, name, modules, peer);
  }

  static Command ptxas(Path module) {
    return Command.of("ptxas").with("-O0", "-arch=sm_80", module, "-o", "/dev/null");
  }

  /** Compiles OpenCL C to optimised bitcode, and returns the command that goes on from there. */
  private static Command llvmSpirv(Lab lab, String openCl, Path output) throws Exception {
    Path bitcode = output.resolveSibling("twins.bc");
    Command peer = Command.of("llvm-spirv-19").with(bitcode, "-o", output);
    Command.of("clang-19")
        .with("-target", "spir64", "-cl-std=CL3.0", "-O2", "-fno-vectorize", "-fno-slp-vectorize")
        .with("-emit-llvm", "-c", lab.newFile(".cl", openCl.getBytes(UTF_8)), "-o", bitcode)
        .run();
    return peer;
  }

  private static void compare(
      Lab lab, Table table, String name, List<byte[]> modules, List<Command> peer)
      throws Exception {
    Service service = lab.service();
    Timing.Measurement translation =
        Timing.of(() -> {
          for (byte[] module : modules) {
            service.translate(module);
          }
        });
    Timing.Pair times =
        Timing.alternate(
            lab.effort().rounds(),
            () -> Timing.repeat(lab.effort().seconds(1).dividedBy(2), translation).median(),
            Timing.of(() -> {
              for (Command command : peer) {
                command.run();
              }
            }));
    int bytes = modules.stream().mapToInt(module -> module.length).sum();
    String label = name + ", " + size(bytes);
    double ours = times.ours().min();
    table.row(
        label,
        time(ours),
        number(bytes / ours / 1e6),
        time(times.peer().min()),
        table.charted(label, times.peer().min() / ours));
  }
}
