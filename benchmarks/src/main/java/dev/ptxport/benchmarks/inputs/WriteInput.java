package dev.ptxport.benchmarks.inputs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Writes a generated module to a file, for a profiler or another tool. */
public final class WriteInput {
  private WriteInput() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 3) {
      System.err.println("usage: WriteInput SHAPE MEGABYTES FILE");
      System.err.println("shapes: " + Arrays.toString(Shape.values()));
      System.exit(2);
    }
    int bytes = (int) (Double.parseDouble(args[1]) * 1e6);
    Files.write(Path.of(args[2]), Shape.named(args[0]).generate(bytes));
  }
}
