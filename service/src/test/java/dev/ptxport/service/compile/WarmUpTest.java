package dev.ptxport.service.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.service.EmbeddedNode;
import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class WarmUpTest {
  @Test
  void leavesNothingInTheLogTheMetricsOrTheCache(CapturedOutput log) {
    try (var node =
        new EmbeddedNode(
            "ptxport.compile.warm-up=1500ms", "ptxport.security.anonymous-scopes=read,compile")) {
      Api api = node.api();

      assertThat(log.getAll()).contains("Ready").doesNotContain("Answered", "WARN");
      assertThat(api.metric("http_server_requests_seconds_count{method=\"POST\"")).isZero();
      assertThat(api.metric("ptxport_cache_size_bytes")).isZero();
      assertThat(api.metric("ptxport_cache_lookups_total")).isZero();

      String source = Modules.fresh();
      api.compile(source);
      assertThat(api.metric("ptxport_translations_seconds_count")).isOne();
      assertThat(api.metric("ptxport_translated_bytes_total")).isEqualTo(source.length());
    }
  }

  @Test
  void worksUnderAContextPathAsDoTheLinksInReplies(CapturedOutput log) {
    try (var node =
        new EmbeddedNode("ptxport.compile.warm-up=1ms", "server.servlet.context-path=/ptx")) {
      Api api = node.api().unchecked();
      String source = Modules.fresh();

      String location =
          api.post("/ptx/compile", "text/plain", source.getBytes(StandardCharsets.UTF_8))
              .header("Content-Location");

      assertThat(api.get(location).body()).isEqualTo(Modules.spirvOf(source));
      assertThat(log.getAll()).doesNotContain("WARN");
    }
  }
}
