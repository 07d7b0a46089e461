package dev.ptxport.service.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.service.EmbeddedNode;
import dev.ptxport.service.json.TranslationJson;
import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Inspection;
import dev.ptxport.translator.api.Options;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class InspectApiTest {
  private static EmbeddedNode node;
  private static Api api;

  @BeforeAll
  static void start() {
    node = new EmbeddedNode();
    api = node.api();
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void showsTheIrAfterEveryStage() {
    String source = Modules.HEADER + Modules.kernel("fill", 1);
    JsonNode stages = api.get("/inspect/stages").json().path("stages");
    assertThat(stages).extracting(JsonNode::asString).isEqualTo(Translator.stages());

    for (String stage : Translator.stages()) {
      Inspection expected =
          new Translator().inspect(source.getBytes(UTF_8), Options.DEFAULT, stage);
      assertThat(inspect("?stage=" + stage, source).json())
          .isEqualTo(TranslationJson.MAPPER.valueToTree(expected));
    }
  }

  @Test
  void refusesWithTheCause() {
    assertThat(inspect("?stage=nowhere", Modules.fresh()).detail())
        .contains("`nowhere`", Translator.stages().getFirst());
    assertThat(inspect("", Modules.BROKEN).json().at("/diagnostics/0/line").asInt()).isEqualTo(6);
    assertThat(inspect("", " ".repeat(5 << 20)).status()).isEqualTo(413);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/api"})
  void pagesAdmitNoInlineCodeButTheirOwn(String page) {
    String policy = api.unchecked().get(page).header("Content-Security-Policy");

    assertThat(policy)
        .startsWith("default-src 'none';")
        .doesNotContain("unsafe", "{{")
        .isNotEqualTo(api.unchecked().get(page).header("Content-Security-Policy"));
  }

  @Test
  void librariesOwnPagesRunNothing() {
    Reply demonstration = api.unchecked().get("/webjars/swagger-ui/index.html");

    assertThat(demonstration.header("Content-Security-Policy")).contains("sandbox");
  }

  private static Reply inspect(String query, String source) {
    return api.post("/inspect" + query, "application/octet-stream", source.getBytes(UTF_8));
  }
}
