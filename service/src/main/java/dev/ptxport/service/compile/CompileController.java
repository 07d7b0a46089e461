package dev.ptxport.service.compile;

import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.web.BoundedRequest;
import dev.ptxport.service.web.Problem;
import dev.ptxport.translator.api.Options;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Locale;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Translates one module, or finds it by the hash of its source. */
@RestController
final class CompileController {
  private final CompileService compiler;
  private final Replies replies;

  CompileController(CompileService compiler, Replies replies) {
    this.compiler = compiler;
    this.replies = replies;
  }

  @PostMapping("/compile")
  void compile(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Options options = OptionParser.fromQuery(request, UnitSelector.UNIT, UnitSelector.ARCH);
    UnitSelector selector = UnitSelector.of(request);
    Submission submission = Submission.read(request, options);
    long start = System.nanoTime();
    try {
      submission = selector.unpack(submission, BoundedRequest.of(request).upload());
      replies.send(compiler.compile(submission, forbidsStoring(request)), start, request, response);
    } catch (Untranslatable e) {
      if (Representation.wantedBy(request) != Representation.ASSEMBLY) {
        throw e;
      }
      Replies.sendAsText(e, submission, response);
    }
  }

  @GetMapping("/compile/{sha256}")
  void find(@PathVariable String sha256, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (!Sha256.isDigest(sha256)) {
      throw new Problem(
          HttpStatus.BAD_REQUEST, "give the source's SHA-256, in 64 hexadecimal digits");
    }
    Sha256 key = CompileService.keyOf(new Sha256(sha256), OptionParser.fromQuery(request));
    replies.sendStored(key, Replies.Freshness.REVALIDATED, request, response);
  }

  static boolean forbidsStoring(HttpServletRequest request) {
    return Collections.list(request.getHeaders(HttpHeaders.CACHE_CONTROL)).stream()
        .anyMatch(directives -> directives.toLowerCase(Locale.ROOT).contains("no-store"));
  }
}
