package dev.ptxport.benchmarks.harness;

/** A peer or a runtime is not installed, so what needs it is skipped. */
public final class MissingToolException extends RuntimeException {
  public MissingToolException(String tool) {
    super(tool + " is not installed");
  }
}
