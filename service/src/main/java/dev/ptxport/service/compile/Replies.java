package dev.ptxport.service.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ptxport.containers.Container;
import dev.ptxport.service.cache.Artifact;
import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.security.Client;
import dev.ptxport.service.web.ContentCoding;
import dev.ptxport.service.web.Problem;
import dev.ptxport.translator.api.DiagnosticRenderer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Sends a translation in the form and coding that the request accepts. */
@Component
final class Replies {
  private static final String VARY = "Accept, Accept-Encoding";

  /** How long others may keep a stored result. */
  enum Freshness {
    /** Addressed by key, whose content never changes. */
    IMMUTABLE("max-age=31536000, immutable"),
    /** Addressed by source, whose translation changes with the build. */
    REVALIDATED("no-cache");

    private final String forAnyone;
    private final String forOneClient;

    Freshness(String directives) {
      forAnyone = "public, " + directives;
      forOneClient = "private, " + directives;
    }
  }

  private final CompileService compiler;

  Replies(CompileService compiler) {
    this.compiler = compiler;
  }

  /** Answers a GET or HEAD with what is stored under {@code key}. */
  void sendStored(
      Sha256 key, Freshness freshness, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    long start = System.nanoTime();
    Compiled compiled = compiler.find(key);
    if (compiled == null) {
      throw new Problem(
          HttpStatus.NOT_FOUND, "no such result is stored; POST its source to /compile");
    }
    // A shared cache may keep only what a client without a key was able to fetch.
    response.setHeader(
        HttpHeaders.CACHE_CONTROL,
        Client.current().equals(Client.ANONYMOUS) ? freshness.forAnyone : freshness.forOneClient);
    send(compiled, start, request, response);
  }

  void send(Compiled compiled, long start, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Artifact artifact = compiled.artifact();
    Representation form = Representation.wantedBy(request);
    ContentCoding coding = ContentCoding.forReply(request);
    String tag = entityTag(artifact.key(), form, coding);
    boolean known = !request.getMethod().equals("POST") && alreadyHas(request, tag);
    byte[] assembly =
        form == Representation.ASSEMBLY && !known ? compiler.disassemble(artifact) : null;

    response.setHeader(HttpHeaders.ETAG, tag);
    response.addHeader(HttpHeaders.VARY, VARY);
    response.setHeader(
        HttpHeaders.CONTENT_LOCATION,
        request.getContextPath() + ArtifactEndpoint.PREFIX + artifact.key());
    response.setHeader("Cache-Status", compiled.status().header);
    response.setHeader("Server-Timing", serverTiming(compiled, System.nanoTime() - start));
    if (known) {
      response.setStatus(HttpStatus.NOT_MODIFIED.value());
      return;
    }
    response.setContentType(form.contentType);
    byte[] body =
        form == Representation.JSON ? null : requireNonNullElse(assembly, artifact.spirv());
    if (coding == ContentCoding.IDENTITY) {
      response.setContentLengthLong(body == null ? ArtifactJson.length(artifact) : body.length);
    }
    try (OutputStream out = coding.open(response)) {
      if (body == null) {
        ArtifactJson.write(artifact, out);
      } else {
        out.write(body);
      }
    }
  }

  /** Answers with the errors as a compiler prints them. */
  static void sendAsText(
      Untranslatable failure, Submission submission, HttpServletResponse response)
      throws IOException {
    byte[] quotable = Container.recognizes(submission.source()) ? new byte[0] : submission.source();
    String text =
        DiagnosticRenderer.render(submission.fileName(), quotable, failure.diagnostics(), false);
    response.setStatus(failure.status().value());
    response.setContentType(Representation.ASSEMBLY.contentType);
    response.getOutputStream().write(text.getBytes(UTF_8));
  }

  private static String entityTag(Sha256 key, Representation form, ContentCoding coding) {
    return '"'
        + key.hex()
        + form.tagSuffix
        + (coding == ContentCoding.IDENTITY ? "" : "-" + coding)
        + '"';
  }

  private static boolean alreadyHas(HttpServletRequest request, String tag) {
    String known = request.getHeader(HttpHeaders.IF_NONE_MATCH);
    return known != null && (known.contains(tag) || known.equals("*"));
  }

  private static String serverTiming(Compiled compiled, long totalNanos) {
    var timing = new StringBuilder();
    compiled
        .phaseNanos()
        .forEach((phase, nanos) ->
            timing.append(phase).append(";dur=").append(millis(nanos)).append(", "));
    return timing.append("total;dur=").append(millis(totalNanos)).toString();
  }

  private static String millis(long nanos) {
    return BigDecimal.valueOf(nanos / 1000, 3).toPlainString();
  }
}
