package dev.ptxport.cli.run;

import dev.ptxport.cli.io.Environment;
import dev.ptxport.cli.remote.ServerOption;
import dev.ptxport.cli.remote.ServiceClient;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.sandbox.SandboxSettings;
import java.util.List;
import java.util.Optional;

/** Where kernels run. A backend that cannot work at all throws {@link CommandFailure}. */
interface Backend extends AutoCloseable {
  static Backend open(ServerOption server, Environment environment, SandboxSettings sandbox)
      throws InterruptedException {
    Optional<ServiceClient> client = server.client(environment);
    boolean shareProc =
        environment
            .variable("PTXPORT_EXECUTION_SHARE_PROC")
            .map(Boolean::parseBoolean)
            .orElse(false);
    return client.isPresent()
        ? new FleetBackend(client.get())
        : LocalBackend.open(sandbox.withShareProc(shareProc));
  }

  /** Never empty. */
  List<Device> devices();

  /**
   * Waits for the execution to end.
   *
   * @throws Rejection if this request cannot run
   */
  Execution run(Request request) throws InterruptedException;

  @Override
  void close();
}
