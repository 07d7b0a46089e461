package dev.ptxport.benchmarks.sections;

import dev.ptxport.benchmarks.harness.Lab;
import dev.ptxport.benchmarks.report.Table;
import java.util.List;

/** One table of the report. {@code name} selects it on the command line. */
public record Section(String name, String title, Body body) {
  public interface Body {
    void measure(Lab lab, Table table) throws Exception;
  }

  public static final List<Section> ALL =
      List.of(
          new Section("llvm-spirv", "Translation against llvm-spirv", Compilers::llvmSpirv),
          new Section("ptxas", "Translation against ptxas", Compilers::ptxas),
          new Section("size", "Size of the output", Compilers::outputSize),
          new Section("intel", "Kernels against OpenCL C on Intel's runtime", Kernels::intel),
          new Section("pocl", "Kernels against OpenCL C on PoCL", Kernels::pocl),
          new Section("nginx", "Cache hits against nginx", CacheHits::nginx),
          new Section("latency", "Latency", Latency::measure),
          new Section("interfaces", "Other interfaces", Interfaces::measure),
          new Section("playground", "From a keystroke to its result", Playground::measure),
          new Section("cores", "All cores against one", Cores::measure),
          new Section("heap", "Large modules in a heap of 1 GB", Heap::measure),
          new Section("start-up", "Start-up", StartUp::measure),
          new Section("execution", "A small execution", Kernels::roundTrip),
          new Section("growth", "Growth with ten times the input", Growth::measure),
          new Section("library", "The library on one thread", Library::measure));
}
