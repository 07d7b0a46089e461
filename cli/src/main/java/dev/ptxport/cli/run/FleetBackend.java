package dev.ptxport.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.remote.Reply;
import dev.ptxport.cli.remote.ServiceClient;
import dev.ptxport.runner.json.DeviceJson;
import dev.ptxport.runner.json.ExecutionJson;
import dev.ptxport.runner.json.RequestJson;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** A service's devices. No local device stands in for them, since the device is what is tested. */
record FleetBackend(ServiceClient server) implements Backend {
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

  /** The statuses that blame one request, and not the client or the server. */
  private static final Set<Integer> REJECTIONS = Set.of(400, 413, 422);

  @Override
  public List<Device> devices() {
    try {
      Reply reply = server.get("/devices");
      List<Device> devices = DeviceJson.readAll(accepted(reply));
      if (devices.isEmpty()) {
        String why = reply.json().path("message").asString("it has no device");
        throw failure(server.base() + " cannot run kernels: " + why);
      }
      return devices;
    } catch (IOException | InvalidRequestException e) {
      throw unusable(e);
    }
  }

  @Override
  public Execution run(Request request) throws InterruptedException {
    try {
      Reply reply = server.post("/executions", "application/json", RequestJson.write(request));
      if (REJECTIONS.contains(reply.status())) {
        throw new Rejection(reply.describe(), reply.diagnostics());
      }
      Execution execution = ExecutionJson.read(accepted(reply));
      while (!execution.result().status().isFinal()) {
        Thread.sleep(POLL_INTERVAL);
        String path = "/executions/" + URLEncoder.encode(execution.id(), UTF_8);
        execution = ExecutionJson.read(accepted(server.get(path)));
      }
      return execution;
    } catch (IOException | InvalidRequestException e) {
      throw unusable(e);
    }
  }

  @Override
  public void close() {}

  private static InputStream accepted(Reply reply) {
    if (reply.status() >= HttpURLConnection.HTTP_MULT_CHOICE) {
      throw failure(reply.describe());
    }
    return new ByteArrayInputStream(reply.body());
  }

  private CommandFailure unusable(Exception cause) {
    String state = cause instanceof IOException ? "is unreachable" : "is no ptxport service";
    return failure("%s %s (%s)".formatted(server.base(), state, cause.getMessage()));
  }

  private static CommandFailure failure(String message) {
    return new CommandFailure(Exit.ENVIRONMENT, "server", message);
  }
}
