package dev.ptxport.service.web;

import dev.ptxport.service.json.TranslationJson;
import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/** Answers what Tomcat refuses before any filter sees it with a problem, in place of its HTML. */
final class ProblemReportValve extends ErrorReportValve {
  @Override
  protected void report(Request request, Response response, @Nullable Throwable cause) {
    HttpStatus status = HttpStatus.resolve(response.getStatus());
    if (status == null
        || !status.isError()
        || response.getContentWritten() > 0
        || !response.setErrorReported()) {
      return;
    }
    String detail =
        status == HttpStatus.BAD_REQUEST
            ? "the request is not valid HTTP; percent-encode its path and query, and keep its headers short"
            : status.getReasonPhrase();
    response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
    try {
      Writer body = response.getReporter();
      if (body != null) {
        body.write(
            TranslationJson.MAPPER.writeValueAsString(new Problem(status, detail).document()));
        response.finishResponse();
      }
    } catch (IOException e) {
      // The client has gone.
    }
  }
}
