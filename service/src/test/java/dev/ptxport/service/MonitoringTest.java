package dev.ptxport.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.ValkeyServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Holds the alert rules and the dashboard to what a node really exposes. */
class MonitoringTest {
  private static final Path ALERTS = Path.of("../monitoring/alerts.yaml");
  private static final Path DASHBOARD = Path.of("../monitoring/dashboard.json");
  private static final Pattern METRIC = Pattern.compile("\\b(ptxport|http|jvm)_\\w+");

  @Test
  void everyMetricThatTheyNameExists() throws IOException {
    Set<String> named = metricsIn(Files.readString(ALERTS) + Files.readString(DASHBOARD));
    try (var valkey = ValkeyServer.start();
        var node =
            new EmbeddedNode(
                "ptxport.valkey.url=" + valkey.url(), "ptxport.execution.mode=queue")) {
      Api api = node.api();
      api.compile(Modules.UNSUPPORTED);

      assertThat(named).isNotEmpty();
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() ->
              assertThat(metricsIn(api.accepting("text/plain").get("/actuator/prometheus").text()))
                  .containsAll(named));
      assertThat(api.metric("ptxport_unsupported_total{opcode=\"wgmma\"}")).isEqualTo(1);
    }
  }

  @Test
  void promtoolAcceptsTheRulesAndTheDashboardsQueries(@TempDir Path folder) throws Exception {
    List<Map<String, String>> queries =
        JsonMapper.shared().readTree(DASHBOARD).findValues("expr").stream()
            .map(query ->
                Map.of(
                    "record", "panel", "expr", query.asString().replace("$__rate_interval", "5m")))
            .toList();
    Path asRules = folder.resolve("dashboard.yaml");
    JsonMapper.shared()
        .writeValue(asRules, Map.of("groups", List.of(Map.of("name", "panels", "rules", queries))));

    promtool("check", "rules", ALERTS.toString());
    promtool("test", "rules", ALERTS.resolveSibling("alerts.test.yaml").toString());
    promtool("check", "rules", "--lint=none", asRules.toString());
  }

  private static Set<String> metricsIn(String text) {
    return METRIC.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }

  private static void promtool(String... arguments) throws IOException, InterruptedException {
    Assumptions.assumeTrue(
        Arrays.stream(System.getenv("PATH").split(":"))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "promtool"))),
        "promtool is not on the PATH; Debian's package prometheus has it");
    List<String> command = Stream.concat(Stream.of("promtool"), Stream.of(arguments)).toList();
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = process.inputReader(UTF_8).readAllAsString();
    assertThat(process.waitFor()).as(output).isZero();
  }
}
