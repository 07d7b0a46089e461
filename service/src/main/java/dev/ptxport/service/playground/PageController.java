package dev.ptxport.service.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.Base64;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves the two pages, each under a strict Content-Security-Policy. */
@RestController
final class PageController {
  private static final String NONCE = "{{nonce}}";

  /** The nonce admits the import map, and the style sheet that CodeMirror generates. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self' 'nonce-{{nonce}}'; style-src 'self' 'nonce-{{nonce}}';"
          + " img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none';"
          + " frame-ancestors 'none'";

  /** The browser then refuses to parse any string as HTML. Swagger UI needs to, for Markdown. */
  private static final String TEXT_STAYS_TEXT = "; require-trusted-types-for 'script'";

  private final SecureRandom random = new SecureRandom();
  private final String playground = template("playground.html");
  private final String apiDocs = template("api.html");

  @GetMapping("/")
  ResponseEntity<String> playground() {
    return page(playground, POLICY + TEXT_STAYS_TEXT);
  }

  @GetMapping("/api")
  ResponseEntity<String> apiDocs() {
    return page(apiDocs, POLICY);
  }

  private ResponseEntity<String> page(String template, String policy) {
    var bytes = new byte[18];
    random.nextBytes(bytes);
    String nonce = Base64.getEncoder().encodeToString(bytes);
    return ResponseEntity.ok()
        .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
        .cacheControl(CacheControl.noStore())
        .header("Content-Security-Policy", policy.replace(NONCE, nonce))
        .header("Referrer-Policy", "no-referrer")
        .body(template.replace(NONCE, nonce));
  }

  private static String template(String name) {
    try {
      return new ClassPathResource("pages/" + name).getContentAsString(UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
