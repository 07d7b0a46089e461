package dev.ptxport.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.Request;
import com.atlassian.oai.validator.model.SimpleRequest;
import com.atlassian.oai.validator.model.SimpleResponse;
import com.atlassian.oai.validator.report.SimpleValidationReportFormat;
import com.atlassian.oai.validator.report.ValidationReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.json.JsonMapper;

/** A client of one node. Every exchange is held to the OpenAPI definition, unless it opts out. */
public final class Api {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final int port;
  private final Map<String, String> headers;
  private final boolean checked;

  public Api(int port) {
    this(port, Map.of(), true);
  }

  private Api(int port, Map<String, String> headers, boolean checked) {
    this.port = port;
    this.headers = headers;
    this.checked = checked;
  }

  public int port() {
    return port;
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  /** A client that also sends this header. */
  public Api with(String header, String value) {
    var more = new HashMap<>(headers);
    more.put(header, value);
    return new Api(port, more, checked);
  }

  public Api withKey(String key) {
    return with("Authorization", "Bearer " + key);
  }

  public Api accepting(String type) {
    return with("Accept", type);
  }

  /** A client for calls that the definition does not have, or for load. */
  public Api unchecked() {
    return new Api(port, headers, false);
  }

  public Reply compile(String source) {
    return post("/compile", "application/octet-stream", source.getBytes(UTF_8));
  }

  public Reply get(String target) {
    return send("GET", target, new byte[0]);
  }

  public Reply post(String target, String type, byte[] body) {
    return with("Content-Type", type).send("POST", target, body);
  }

  public Reply postJson(String target, Object document) {
    return post(target, "application/json", JsonMapper.shared().writeValueAsBytes(document));
  }

  /** Throws {@link UncheckedIOException} if the node does not answer. */
  public Reply send(String method, String target, byte[] body) {
    URI uri = URI.create(url() + target);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri)
            .timeout(PATIENCE)
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    headers.forEach(request::header);
    try {
      var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      var reply = new Reply(response.statusCode(), response.headers(), response.body());
      if (checked) {
        check(method, uri, body, reply);
      }
      return reply;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The sum of the Prometheus series that start with {@code prefix}. */
  public double metric(String prefix) {
    return unchecked()
        .get("/actuator/prometheus")
        .text()
        .lines()
        .filter(line -> line.startsWith(prefix))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
        .sum();
  }

  /** A refused request may well break the definition, but its reply may not. */
  private void check(String method, URI uri, byte[] body, Reply reply) {
    var response = new SimpleResponse.Builder(reply.status()).withBody(reply.body());
    reply.headers().map().forEach(response::withHeader);
    ValidationReport report;
    if (reply.status() < 400) {
      var request = new SimpleRequest.Builder(method, uri.getPath());
      headers.forEach(request::withHeader);
      UriComponentsBuilder.fromUri(uri).build().getQueryParams().forEach(request::withQueryParam);
      if (body.length > 0) {
        request.withBody(body);
      }
      report = Definition.VALIDATOR.validate(request.build(), response.build());
    } else {
      report =
          Definition.VALIDATOR.validateResponse(
              uri.getPath(), Request.Method.valueOf(method), response.build());
    }
    if (report.hasErrors()) {
      throw new AssertionError(
          "%s %s answered %d against the definition: %s"
              .formatted(
                  method,
                  uri,
                  reply.status(),
                  SimpleValidationReportFormat.getInstance().apply(report)));
    }
  }

  private static final class Definition {
    static final OpenApiInteractionValidator VALIDATOR =
        OpenApiInteractionValidator.createFor("../openapi/openapi.yaml").build();
  }
}
