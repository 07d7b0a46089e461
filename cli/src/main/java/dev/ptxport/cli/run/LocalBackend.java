package dev.ptxport.cli.run;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.runner.job.TranslationFailedException;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.sandbox.SandboxException;
import dev.ptxport.runner.sandbox.SandboxSettings;
import dev.ptxport.runner.sandbox.SandboxedRunner;
import java.io.IOException;
import java.util.List;

/** This machine's devices, behind the same sandbox as the service's. */
record LocalBackend(SandboxedRunner runner) implements Backend {
  static LocalBackend open(SandboxSettings settings) throws InterruptedException {
    try {
      return new LocalBackend(SandboxedRunner.open(settings));
    } catch (SandboxException e) {
      throw new CommandFailure(Exit.ENVIRONMENT, "no-device", String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw CommandFailure.cannot("start the sandbox", e);
    }
  }

  @Override
  public List<Device> devices() {
    return runner.devices();
  }

  @Override
  public Execution run(Request request) throws InterruptedException {
    try {
      return runner.run(request);
    } catch (TranslationFailedException e) {
      throw new Rejection(e.getMessage(), e.diagnostics());
    } catch (InvalidRequestException e) {
      throw new Rejection(e.getMessage(), List.of());
    }
  }

  @Override
  public void close() {
    runner.close();
  }
}
