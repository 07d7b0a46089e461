package dev.ptxport.service.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.EmbeddedNode;
import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class AccessTest {
  private static final String FRIEND = "https://friend.example";

  @AutoClose private static final EmbeddedNode node = start();
  private final Api anonymous = node.api();

  /** One key for each scope, and two more with tight quotas. */
  private static EmbeddedNode start() {
    List<String> settings = new ArrayList<>();
    for (Scope scope : Scope.values()) {
      settings.addAll(key(scope.getAuthority(), scope.getAuthority()));
    }
    settings.addAll(key("slow", "compile"));
    settings.addAll(key("single", "compile"));
    settings.add("ptxport.security.keys.slow.requests-per-second=1");
    settings.add("ptxport.security.keys.single.concurrent-requests=1");
    settings.add("ptxport.security.allowed-origins=" + FRIEND);
    settings.add("ptxport.security.allowed-hosts=proxy.example");
    return new EmbeddedNode(settings.toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({
    "POST,/compile,COMPILE",
    "POST,/compile/batch,COMPILE",
    "POST,/inspect,COMPILE",
    "GET,/compile/0,READ",
    "GET,/artifacts/0,READ",
    "HEAD,/artifacts/0,READ",
    "GET,/%61rtifacts/0,READ",
    "GET,/actuator/prometheus,READ",
    "GET,/devices,EXECUTE",
    "POST,/executions,EXECUTE",
    "GET,/executions/0,EXECUTE",
    "DELETE,/executions/0,EXECUTE",
    "GET,/cache,ADMIN",
    "DELETE,/cache,ADMIN",
    "GET,/actuator,ADMIN"
  })
  void eachCallNeedsExactlyItsScope(String method, String target, Scope needed) {
    Api api = anonymous.unchecked();

    assertThat(api.send(method, target, new byte[0]).status()).isEqualTo(401);
    for (Scope scope : Scope.values()) {
      int status =
          api.withKey("secret-" + scope.getAuthority()).send(method, target, new byte[0]).status();
      assertThat(status).isNotEqualTo(401);
      assertThat(status != 403).as("%s answered %d", scope, status).isEqualTo(scope == needed);
    }
  }

  @Test
  void probesAndStaticFilesNeedNoKey() {
    assertThat(anonymous.get("/actuator/health/readiness").status()).isEqualTo(200);
    assertThat(anonymous.unchecked().get("/openapi.yaml").status()).isEqualTo(200);
  }

  @Test
  void refusesUnknownKeysAndLogsNone(CapturedOutput log) {
    Reply unknown = anonymous.withKey("secret-guess").compile(Modules.fresh());
    Reply byHash = anonymous.withKey(hash("compile").hex()).compile(Modules.fresh());
    as("compile").compile(Modules.fresh());

    assertThat(List.of(unknown.status(), byHash.status())).containsOnly(401);
    assertThat(unknown.header("WWW-Authenticate")).startsWith("Bearer");
    await().untilAsserted(() -> assertThat(log.getAll()).contains("clientName=compile"));
    assertThat(log.getAll()).doesNotContain("secret-");
  }

  @Test
  void keepsArtifactsOutOfSharedCaches() {
    Reply compiled = as("compile").compile(Modules.fresh());
    String location = compiled.header("Content-Location");

    assertThat(as("read").get(location).header("Cache-Control")).startsWith("private");
    assertThat(anonymous.with("If-None-Match", compiled.header("ETag")).get(location).status())
        .isEqualTo(401);
  }

  @Test
  void limitsAClientsRate() {
    Reply refused =
        Stream.generate(() -> as("slow").compile(Modules.BROKEN))
            .limit(100)
            .filter(reply -> reply.status() == 429)
            .findFirst()
            .orElseThrow();

    assertThat(refused.header("Retry-After")).isEqualTo("1");
    assertThat(as("compile").compile(Modules.fresh()).status()).isEqualTo(200);
  }

  @Test
  void limitsAClientsConcurrency() throws IOException {
    try (var open =
        Wire.post(
            anonymous.port(),
            "/compile",
            "Authorization: Bearer secret-single",
            "Content-Length: 10",
            "Expect: 100-continue")) {
      assertThat(open.status()).isEqualTo(100);

      assertThat(as("single").compile(Modules.fresh()).status()).isEqualTo(429);
      assertThat(as("compile").compile(Modules.fresh()).status()).isEqualTo(200);
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> as("single").compile(Modules.fresh()).status() == 200);
  }

  @ParameterizedTest
  @CsvSource({
    "https://other.example,403",
    "null,403",
    "http://127.0.0.1:1,403",
    FRIEND + ".other.example,403",
    FRIEND + ",200"
  })
  void servesOnlyListedOrigins(String origin, int status) {
    Reply reply = as("compile").with("Origin", origin).compile(Modules.fresh());

    assertThat(reply.status()).isEqualTo(status);
    assertThat(reply.header("Access-Control-Allow-Origin"))
        .isEqualTo(status == 200 ? origin : null);
  }

  @Test
  void servesItsOwnPageAndAFriendsPreflight() {
    String behindTls = anonymous.url().replace("http:", "https:");
    Reply preflight =
        anonymous
            .unchecked()
            .with("Origin", FRIEND)
            .with("Access-Control-Request-Method", "POST")
            .with("Access-Control-Request-Headers", "authorization")
            .send("OPTIONS", "/compile", new byte[0]);

    assertThat(as("compile").with("Origin", anonymous.url()).compile(Modules.fresh()).status())
        .isEqualTo(200);
    assertThat(as("compile").with("Origin", behindTls).compile(Modules.fresh()).status())
        .isEqualTo(200);
    assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("authorization");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:80,200",
    "[::1]:80,200",
    "Proxy.example,200",
    "other.example,403",
    "127.0.0.1.other.example,403"
  })
  void servesOnlyItsOwnNamesOnLoopback(String host, int status) throws IOException {
    try (var wire = new Wire(anonymous.port())) {
      wire.send("GET /openapi.yaml HTTP/1.1\r\nHost: " + host + "\r\n\r\n");

      assertThat(wire.status()).isEqualTo(status);
    }
  }

  private Api as(String client) {
    return anonymous.withKey("secret-" + client);
  }

  private static List<String> key(String client, String scopes) {
    String prefix = "ptxport.security.keys." + client;
    return List.of(prefix + ".sha256=" + hash(client), prefix + ".scopes=" + scopes);
  }

  private static Sha256 hash(String client) {
    return Sha256.of(("secret-" + client).getBytes(UTF_8));
  }
}
