package dev.ptxport.benchmarks.library;

import dev.ptxport.benchmarks.inputs.Twin;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The library on one thread, with the collector that the service uses. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 15, time = 1)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgs = {
      "-Xms1g",
      "-Xmx1g",
      "-XX:+UseParallelGC",
      "-XX:+UseCompactObjectHeaders",
      "--sun-misc-unsafe-memory-access=allow"
    })
public class TranslatorBenchmark {
  private final Translator translator = new Translator();
  private byte[] small = {};
  private byte[] megabyte = {};
  private byte[] spirv = {};

  @Setup
  public void makeInputs() throws IOException {
    small = Twin.small();
    megabyte = Twin.copies(1_000_000).ptx();
    spirv = translateMegabyte();
  }

  @Benchmark
  public byte[] translateSmallKernel() {
    return translate(small);
  }

  @Benchmark
  public byte[] translateMegabyte() {
    return translate(megabyte);
  }

  @Benchmark
  public String disassembleMegabyte() {
    return Translator.disassemble(spirv);
  }

  private byte[] translate(byte[] ptx) {
    return ((Translation.Success) translator.translate(ptx, Options.DEFAULT)).spirv();
  }
}
