package dev.ptxport.service.web;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.connector.ClientAbortException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import tools.jackson.core.JacksonException;

/** Turns whatever a request throws into the problem that its client sees. */
public final class Failures {
  private static final Logger log = LoggerFactory.getLogger(Failures.class);

  private Failures() {}

  /** A failure that is not the client's fault is logged, and becomes a 500. */
  public static Problem asProblem(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Problem problem) {
        return problem;
      }
      if (cause instanceof OutOfMemoryError) {
        log.error("A request ran out of memory; raise the heap size");
        return Problem.busy("this node ran out of memory");
      }
    }
    return switch (failure) {
      case NoResourceFoundException _ ->
          new Problem(HttpStatus.NOT_FOUND, "no such path; /openapi.yaml lists them");
      case ErrorResponse response -> fromSpring(response);
      case HttpMessageNotReadableException e when e.getCause() instanceof JacksonException json ->
          Problem.badJson(json);
      case HttpMessageNotReadableException _ ->
          new Problem(HttpStatus.BAD_REQUEST, "the body is missing or unreadable");
      case MethodArgumentTypeMismatchException e ->
          new Problem(
              HttpStatus.BAD_REQUEST, "`%s` cannot be `%s`".formatted(e.getName(), e.getValue()));
      case InvalidParameterException _ ->
          new Problem(HttpStatus.BAD_REQUEST, "the query is not valid percent-encoding");
      default -> {
        log.error("A request failed", new Redacted(failure));
        yield new Problem(
            HttpStatus.INTERNAL_SERVER_ERROR,
            "ptxport failed; the node's log has the details under this reply's X-Request-Id");
      }
    };
  }

  static void answer(Throwable failure, HttpServletResponse response) throws IOException {
    if (failure instanceof ClientAbortException
        || failure.getCause() instanceof ClientAbortException) {
      return;
    }
    Problem problem = asProblem(failure);
    if (!response.isCommitted()) {
      response.resetBuffer();
      problem.writeTo(response);
    } else if (response.getStatus() < HttpStatus.BAD_REQUEST.value()) {
      // Tomcat then breaks the connection, so that half a reply cannot pass for a whole one.
      throw problem;
    }
  }

  private static Problem fromSpring(ErrorResponse response) {
    HttpStatus status = HttpStatus.valueOf(response.getStatusCode().value());
    var problem =
        new Problem(
            status, requireNonNullElse(response.getBody().getDetail(), status.getReasonPhrase()));
    response.getHeaders().toSingleValueMap().forEach(problem::withHeader);
    return problem;
  }

  /** A failure's types and stack traces without its messages, which may quote a user's source. */
  private static final class Redacted extends Exception {
    Redacted(Throwable original) {
      super(
          original.getClass().getName(),
          original.getCause() == null ? null : new Redacted(original.getCause()));
      setStackTrace(original.getStackTrace());
    }
  }
}
