package dev.ptxport.service.web;

import dev.ptxport.runner.json.MalformedJsonException;
import dev.ptxport.service.json.TranslationJson;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;

/** A refusal. Thrown anywhere in a request, it reaches the client as an RFC 9457 document. */
public class Problem extends RuntimeException {
  private final HttpStatus status;
  private final Map<String, Object> document = new LinkedHashMap<>();
  private final Map<String, String> headers = new LinkedHashMap<>();

  /** The client reads {@code detail}, so it should name the cause and the cure. */
  public Problem(HttpStatus status, String detail) {
    super(detail, null, false, false);
    this.status = status;
    document.put("title", status.getReasonPhrase());
    document.put("status", status.value());
    document.put("detail", detail);
  }

  /** A 503 that a client should soon try again. */
  public static Problem busy(String detail) {
    return new Problem(HttpStatus.SERVICE_UNAVAILABLE, detail).retryAfter(Duration.ofSeconds(1));
  }

  /** The 503 for a thread that was interrupted while it waited. Keeps the thread's flag set. */
  public static Problem interrupted() {
    Thread.currentThread().interrupt();
    return busy("this node is shutting down");
  }

  /** The 400 for JSON that cannot be read, or the 413 if it is past the parser's limits. */
  public static Problem badJson(JacksonException cause) {
    return new Problem(
        cause instanceof StreamConstraintsException
            ? HttpStatus.CONTENT_TOO_LARGE
            : HttpStatus.BAD_REQUEST,
        MalformedJsonException.describe(cause));
  }

  /** Adds a member to the document. */
  public final Problem with(String name, Object value) {
    document.put(name, value);
    return this;
  }

  public final Problem withHeader(String name, String value) {
    headers.put(name, value);
    return this;
  }

  public final Problem retryAfter(Duration delay) {
    long seconds = Math.max(1, Math.ceilDiv(delay.toMillis(), 1000));
    return withHeader(HttpHeaders.RETRY_AFTER, Long.toString(seconds));
  }

  public final HttpStatus status() {
    return status;
  }

  public final Map<String, Object> document() {
    return document;
  }

  public final void writeTo(HttpServletResponse response) throws IOException {
    byte[] body = TranslationJson.MAPPER.writeValueAsBytes(document);
    response.setStatus(status.value());
    headers.forEach(response::setHeader);
    response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }
}
