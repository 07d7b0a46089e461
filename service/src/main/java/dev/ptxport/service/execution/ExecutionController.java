package dev.ptxport.service.execution;

import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.json.DeviceJson;
import dev.ptxport.runner.json.ExecutionJson;
import dev.ptxport.runner.json.MalformedJsonException;
import dev.ptxport.runner.json.RequestJson;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Request;
import dev.ptxport.service.compile.CompileService;
import dev.ptxport.service.security.Client;
import dev.ptxport.service.web.Problem;
import dev.ptxport.translator.api.Options;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class ExecutionController {
  private static final Pattern RESPOND_ASYNC = Pattern.compile("(?i)(?:^|,)\\s*respond-async\\b");
  private static final Pattern WAIT = Pattern.compile("(?i)(?:^|,)\\s*wait\\s*=\\s*\"?(\\d{1,9})");

  private final Executions executions;
  private final CompileService compiler;
  private final ExecutionProperties properties;

  ExecutionController(
      Executions executions, CompileService compiler, ExecutionProperties properties) {
    this.executions = executions;
    this.compiler = compiler;
    this.properties = properties;
  }

  @GetMapping("/devices")
  void devices(HttpServletResponse response) throws IOException {
    List<Device> devices = executions.devices();
    asJson(response).write(DeviceJson.writeAll(devices, devices.isEmpty() ? whyNoDevices() : null));
  }

  @PostMapping("/executions")
  void execute(HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    if (properties.mode() == ExecutionProperties.Mode.OFF) {
      throw NoExecutions.refusal();
    }
    String id = UUID.randomUUID().toString();
    executions.submit(id, Client.current(), plan(read(request)));

    boolean async = RESPOND_ASYNC.matcher(preferences(request)).find();
    Duration patience = patience(request, async ? Duration.ZERO : properties.maxWait());
    Execution execution =
        executions
            .await(id, Client.current(), patience)
            .orElseThrow(() -> Problem.busy("the queue lost this execution; send it again"));
    if (!execution.result().status().isFinal() || patience.isZero()) {
      response.setStatus(HttpStatus.ACCEPTED.value());
      response.setHeader(HttpHeaders.LOCATION, request.getContextPath() + "/executions/" + id);
    }
    answer(execution, response);
  }

  @GetMapping("/executions/{id}")
  void poll(@PathVariable String id, HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    answer(find(id, patience(request, Duration.ZERO)), response);
  }

  @DeleteMapping("/executions/{id}")
  void cancel(@PathVariable String id, HttpServletResponse response)
      throws IOException, InterruptedException {
    executions.cancel(id, Client.current());
    answer(find(id, Duration.ZERO), response);
  }

  private static Request read(HttpServletRequest http) throws IOException {
    Request request;
    try {
      request = RequestJson.read(http.getInputStream());
    } catch (InvalidRequestException e) {
      throw problem(
          e instanceof MalformedJsonException
              ? HttpStatus.BAD_REQUEST
              : HttpStatus.UNPROCESSABLE_CONTENT,
          e);
    }
    try {
      var _ = request.optionsOver(Options.DEFAULT);
      return request;
    } catch (InvalidRequestException e) {
      throw problem(HttpStatus.BAD_REQUEST, e);
    }
  }

  private Planner.Plan plan(Request request) {
    List<Device> devices = executions.devices();
    if (devices.isEmpty()) {
      throw new Problem(HttpStatus.UNPROCESSABLE_CONTENT, whyNoDevices());
    }
    Planner.Plan plan;
    try {
      plan =
          new Planner(request, options -> compiler.translate(request.source(), options))
              .plan(devices);
    } catch (InvalidRequestException e) {
      throw problem(HttpStatus.UNPROCESSABLE_CONTENT, e);
    }
    if (plan.job().outputBytes() > properties.maxOutput().toBytes()) {
      throw new Problem(
          HttpStatus.UNPROCESSABLE_CONTENT,
          "the buffers to return hold %d bytes, and the limit is %d; name fewer in `read`"
              .formatted(plan.job().outputBytes(), properties.maxOutput().toBytes()));
    }
    return plan;
  }

  /** Another client's execution gets the same answer as none at all. */
  private Execution find(String id, Duration patience) throws InterruptedException {
    return executions
        .await(id, Client.current(), patience)
        .orElseThrow(() ->
            new Problem(
                HttpStatus.NOT_FOUND, "you have no such execution, or its result has expired"));
  }

  private String whyNoDevices() {
    return properties.mode() == ExecutionProperties.Mode.OFF
        ? NoExecutions.HOW_TO_TURN_ON
        : "no worker is connected; start one with `ptxport worker`";
  }

  /** The seconds of {@code Prefer: wait} (RFC 7240), up to the limit. */
  private Duration patience(HttpServletRequest request, Duration otherwise) {
    Matcher wait = WAIT.matcher(preferences(request));
    return wait.find()
        ? Collections.min(
            List.of(Duration.ofSeconds(Long.parseLong(wait.group(1))), properties.maxWait()))
        : otherwise;
  }

  private static String preferences(HttpServletRequest request) {
    return String.join(",", Collections.list(request.getHeaders("Prefer")));
  }

  private static void answer(Execution execution, HttpServletResponse response) throws IOException {
    if (!execution.result().status().isFinal()) {
      response.setHeader(HttpHeaders.RETRY_AFTER, "1");
    }
    ExecutionJson.write(execution, asJson(response));
  }

  private static OutputStream asJson(HttpServletResponse response) throws IOException {
    response.setContentType(MediaType.APPLICATION_JSON_VALUE);
    response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    return response.getOutputStream();
  }

  private static Problem problem(HttpStatus status, InvalidRequestException cause) {
    return new Problem(status, String.valueOf(cause.getMessage()));
  }
}
