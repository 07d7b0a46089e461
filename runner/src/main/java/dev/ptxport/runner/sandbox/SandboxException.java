package dev.ptxport.runner.sandbox;

/** The sandbox or the runtimes in it do not work here. The message names the cause and the cure. */
public final class SandboxException extends RuntimeException {
  SandboxException(String message) {
    super(message);
  }
}
