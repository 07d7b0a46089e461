package dev.ptxport.service.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/**
 * A worker's only endpoints: its probes and metrics, at the paths where the service has its own.
 */
final class WorkerProbes implements AutoCloseable {
  /** Where to listen. Without a port, a worker listens nowhere. */
  @ConfigurationProperties("ptxport.worker")
  record Properties(@DefaultValue("127.0.0.1") InetAddress address, @Nullable Integer port) {}

  private final HttpServer server;

  WorkerProbes(InetSocketAddress address, Worker worker, PrometheusMeterRegistry registry)
      throws IOException {
    server = HttpServer.create(address, 0);
    server.setExecutor(Thread::startVirtualThread);
    probe("/actuator/health/liveness", () -> true);
    probe("/actuator/health/readiness", worker::isReady);
    serve(
        "/actuator/prometheus",
        "text/plain; version=0.0.4",
        () -> new Answer(HttpStatus.OK, registry.scrape()));
    server.start();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private record Answer(HttpStatus status, String body) {}

  private void probe(String path, BooleanSupplier healthy) {
    serve(
        path,
        MediaType.APPLICATION_JSON_VALUE,
        () ->
            healthy.getAsBoolean()
                ? new Answer(HttpStatus.OK, "{\"status\":\"UP\"}")
                : new Answer(HttpStatus.SERVICE_UNAVAILABLE, "{\"status\":\"DOWN\"}"));
  }

  private void serve(String path, String type, Supplier<Answer> answers) {
    server.createContext(
        path,
        exchange -> {
          try (exchange) {
            Answer answer = answers.get();
            byte[] body = answer.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set(HttpHeaders.CONTENT_TYPE, type);
            exchange.sendResponseHeaders(answer.status().value(), body.length);
            exchange.getResponseBody().write(body);
          }
        });
  }
}
