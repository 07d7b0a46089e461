package dev.ptxport.service.compile;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.service.cache.ArtifactCache;
import dev.ptxport.service.security.ApiKeys;
import dev.ptxport.service.security.Scope;
import dev.ptxport.service.web.RequestLogFilter;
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
import java.util.ArrayList;
import java.util.List;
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
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/**
 * Has the node post modules to itself until the JIT compiler has seen the whole path of a request.
 * Readiness waits for it.
 */
@Component
@ConditionalOnWebApplication
final class WarmUp implements ApplicationRunner {
  private static final Logger log = LoggerFactory.getLogger(WarmUp.class);
  private static final int REQUEST_TIMEOUT_MILLIS = 30_000;
  private static final String EXAMPLES = "classpath:static/examples/*.ptx";
  private static final List<String> ACCEPTED =
      List.of("*/*", "*/*", "*/*", "application/json", "text/plain");

  private final Duration duration;
  private final ArtifactCache cache;
  private final ApiKeys keys;
  private final ServerProperties server;
  private final Environment environment;

  WarmUp(
      CompileProperties properties,
      ArtifactCache cache,
      ApiKeys keys,
      ServerProperties server,
      Environment environment) {
    this.duration = properties.warmUp();
    this.cache = cache;
    this.keys = keys;
    this.server = server;
    this.environment = environment;
  }

  @Override
  public void run(ApplicationArguments arguments) throws IOException {
    if (duration.isPositive()) {
      List<byte[]> modules = modules();
      Integer port = environment.getProperty("local.server.port", Integer.class);
      if (port == null || Ssl.isEnabled(server.getSsl())) {
        // The node may not trust its own certificate, so only the translator is warmed.
        var translator = new Translator();
        repeat(modules, (module, _) -> translator.translate(module, Options.DEFAULT));
      } else {
        keys.withTemporaryKey(
            RequestLogFilter.WARM_UP_CLIENT,
            Set.of(Scope.COMPILE),
            key -> repeat(modules, (module, turn) -> post(port, key, module, turn)));
      }
    }
    log.info("Ready");
  }

  private interface Exercise {
    void run(byte[] module, int turn) throws IOException, URISyntaxException;
  }

  private void repeat(List<byte[]> modules, Exercise exercise) {
    long start = System.nanoTime();
    int turn = 0;
    try {
      do {
        exercise.run(modules.get(turn % modules.size()), turn++);
        cache.rehearse();
      } while (System.nanoTime() - start < duration.toNanos());
    } catch (IOException | URISyntaxException e) {
      log.warn("The warm-up ended early: {}", e.toString());
    }
  }

  /** A module with a little of everything, and the playground's small examples. */
  private static List<byte[]> modules() throws IOException {
    var modules = new ArrayList<byte[]>();
    modules.add(new ClassPathResource("warm-up.ptx", WarmUp.class).getContentAsByteArray());
    for (Resource example : new PathMatchingResourcePatternResolver().getResources(EXAMPLES)) {
      modules.add(example.getContentAsByteArray());
    }
    return modules;
  }

  /** Stores nothing. The first reply is in zstd, whose native library the cache will need. */
  private void post(int port, String key, byte[] module, int turn)
      throws IOException, URISyntaxException {
    InetAddress bound = server.getAddress();
    InetAddress own =
        bound == null || bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
    String path = requireNonNullElse(server.getServlet().getContextPath(), "") + "/compile";
    URL url = new URI("http", null, own.getHostAddress(), port, path, null, null).toURL();
    var request = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
    request.setConnectTimeout(REQUEST_TIMEOUT_MILLIS);
    request.setReadTimeout(REQUEST_TIMEOUT_MILLIS);
    request.setRequestProperty(HttpHeaders.AUTHORIZATION, "Bearer " + key);
    request.setRequestProperty(HttpHeaders.CACHE_CONTROL, "no-store");
    request.setRequestProperty(HttpHeaders.CONTENT_TYPE, "application/octet-stream");
    request.setRequestProperty(HttpHeaders.ACCEPT, ACCEPTED.get(turn % ACCEPTED.size()));
    request.setRequestProperty(HttpHeaders.ACCEPT_ENCODING, turn == 0 ? "zstd" : "identity");
    request.setDoOutput(true);
    request.getOutputStream().write(module);
    try (InputStream reply = request.getInputStream()) {
      reply.transferTo(OutputStream.nullOutputStream());
    }
  }
}
