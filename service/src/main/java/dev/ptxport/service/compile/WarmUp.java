package dev.ptxport.service.compile;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.service.security.ApiKeys;
import dev.ptxport.service.security.Scope;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.time.Duration;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Loads and compiles the code of a first request. Readiness waits for it. */
@Component
@ConditionalOnWebApplication
final class WarmUp implements ApplicationRunner {
  private static final Logger log = LoggerFactory.getLogger(WarmUp.class);
  private static final int REQUEST_TIMEOUT_MILLIS = 30_000;

  private final Duration duration;
  private final ApiKeys keys;
  private final ServerProperties server;
  private final Environment environment;

  WarmUp(
      CompileProperties properties,
      ApiKeys keys,
      ServerProperties server,
      Environment environment) {
    this.duration = properties.warmUp();
    this.keys = keys;
    this.server = server;
    this.environment = environment;
  }

  @Override
  public void run(ApplicationArguments arguments) throws IOException {
    if (duration.isZero()) {
      return;
    }
    byte[] source = new ClassPathResource("warm-up.ptx", WarmUp.class).getContentAsByteArray();
    Integer port = environment.getProperty("local.server.port", Integer.class);
    if (port != null && !Ssl.isEnabled(server.getSsl())) {
      keys.withTemporaryKey("warm-up", Set.of(Scope.COMPILE), key -> postToSelf(port, key, source));
    }
    var translator = new Translator();
    long start = System.nanoTime();
    while (System.nanoTime() - start < duration.toNanos()) {
      translator.translate(source, Options.DEFAULT);
    }
    log.info("Warmed up, and ready");
  }

  /** Stores nothing. The zstd reply loads the native library that the cache will need. */
  private void postToSelf(int port, String key, byte[] source) {
    InetAddress bound = server.getAddress();
    InetAddress own =
        bound == null || bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
    String path = requireNonNullElse(server.getServlet().getContextPath(), "") + "/compile";
    try {
      URL url = new URI("http", null, own.getHostAddress(), port, path, null, null).toURL();
      var request = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
      request.setConnectTimeout(REQUEST_TIMEOUT_MILLIS);
      request.setReadTimeout(REQUEST_TIMEOUT_MILLIS);
      request.setRequestProperty(HttpHeaders.AUTHORIZATION, "Bearer " + key);
      request.setRequestProperty(HttpHeaders.CACHE_CONTROL, "no-store");
      request.setRequestProperty(HttpHeaders.ACCEPT_ENCODING, "zstd");
      request.setRequestProperty(HttpHeaders.CONNECTION, "close");
      request.setDoOutput(true);
      request.getOutputStream().write(source);
      try (InputStream reply = request.getInputStream()) {
        reply.transferTo(OutputStream.nullOutputStream());
      }
    } catch (IOException | URISyntaxException e) {
      log.warn("The warm-up request failed: {}", e.toString());
    }
  }
}
