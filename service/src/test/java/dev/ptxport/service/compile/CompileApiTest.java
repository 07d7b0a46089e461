package dev.ptxport.service.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import dev.ptxport.service.EmbeddedNode;
import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.Wire;
import dev.ptxport.translator.Translator;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;

@ExtendWith(OutputCaptureExtension.class)
class CompileApiTest {
  private static final String RAW = "application/octet-stream";
  private static final Path CONTAINERS =
      Path.of("../containers/src/test/resources/dev/ptxport/containers/ContainerFuzzTestInputs");

  @AutoClose private static final EmbeddedNode node = new EmbeddedNode();

  private final Api api = node.api();
  private final String source = Modules.fresh(2);

  @Test
  void translatesOnceAndThenHits() {
    Reply miss = api.compile(source);
    Reply hit = api.compile(source);

    assertThat(miss.body()).isEqualTo(Modules.spirvOf(source)).isEqualTo(hit.body());
    assertThat(miss.cacheStatus()).isEqualTo("ptxport; fwd=miss; stored");
    assertThat(miss.header("Server-Timing")).contains("parse;dur=", "total;dur=");
    assertThat(hit.cacheStatus()).isEqualTo("ptxport; hit; detail=memory");
    assertThat(hit.header("ETag")).isEqualTo(miss.header("ETag"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/x-www-form-urlencoded", "text/plain; charset=UTF-16"})
  void takesTheBodyAsItIsWhateverItsType(String type) {
    byte[] body = (source + "// a&b=%zz+c\n").getBytes(UTF_8);

    Reply reply = api.unchecked().post("/compile?lineTable=false", type, body);

    assertThat(reply.body()).isEqualTo(Modules.spirvOf(source));
  }

  @Test
  void givesTheCleanFilesResultHoweverItWasSaved() {
    String saved = "\uFEFF" + source.replace("\n", "\r\n") + "// café\r\n\0";
    byte[] latin1 = (source + "// café\n").getBytes(ISO_8859_1);

    assertThat(
            List.of(
                api.compile(saved),
                api.post("/compile", RAW, latin1),
                api.postJson("/compile", Map.of("source", saved)),
                postForm(api, file("ñ.ptx", saved))))
        .allSatisfy(reply -> assertThat(reply.body()).isEqualTo(Modules.spirvOf(source)));
  }

  @Test
  void takesTheSameOptionsFromQueryJsonAndForm() {
    String module = Modules.HEADER + Modules.kernel("first", 1) + Modules.kernel("second", 2);
    Api json = api.accepting("application/json");
    Map<String, Object> options = Map.of("kernels", List.of("second"), "lineTable", true);

    JsonNode byQuery =
        json.post("/compile?kernels=second&lineTable=true", RAW, module.getBytes(UTF_8)).json();

    assertThat(byQuery.path("kernels").valueStream().map(kernel -> kernel.path("name").asString()))
        .containsExactly("second");
    assertThat(json.postJson("/compile", Map.of("source", module, "options", options)).json())
        .isEqualTo(byQuery);
    assertThat(
            postForm(
                    json,
                    field("kernels", "second")
                        + file("a.ptx", module)
                        + field("options", "{\"lineTable\":true}"))
                .json())
        .isEqualTo(byQuery);
    assertThat(json.compile(module).json().path("key")).isNotEqualTo(byQuery.path("key"));
  }

  @Test
  void namesWhatIsWrongWithARequest() {
    Map<String, Reply> refusals =
        Map.of(
            "`optimise`", api.post("/compile?optimise=3", RAW, source.getBytes(UTF_8)),
            "`fast`",
                api.postJson(
                    "/compile", Map.of("source", source, "options", Map.of("profile", "fast"))),
            "`ptx`", api.postJson("/compile", Map.of("ptx", source)),
            "`source` must be", api.postJson("/compile", Map.of("source", 1)),
            "malformed JSON at line 1",
                api.post("/compile", "application/json", source.getBytes(UTF_8)),
            "no file", postForm(api, field("profile", "portable")),
            "several files", postForm(api, file("a.ptx", source) + file("b.ptx", source)),
            "multipart", api.post("/compile", "multipart/form-data", source.getBytes(UTF_8)),
            "valid gzip", api.with("Content-Encoding", "gzip").compile(source),
            "64 hexadecimal", api.get("/compile/abc"));

    assertThat(refusals)
        .allSatisfy((cause, reply) -> {
          assertThat(reply.status()).as(cause).isEqualTo(400);
          assertThat(reply.detail()).contains(cause);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "GET,/nowhere,404",
    "GET,/compile,405",
    "PUT,/artifacts/a,405",
    "GET,/artifacts,404",
    "GET,/a//b,400",
    "DELETE,/cache?tiers=tape,400"
  })
  void answersEveryRefusalAsAProblem(String method, String target, int status) {
    Reply reply = api.unchecked().send(method, target, new byte[0]);

    assertThat(reply.status()).isEqualTo(status);
    assertThat(reply.header("Content-Type")).isEqualTo("application/problem+json");
    assertThat(reply.json().path("status").asInt()).isEqualTo(status);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/artifacts/%zz", "/compile?kernels={a}"})
  void answersWhatIsNotValidHttpAsAProblemToo(String target) throws IOException {
    try (var wire = Wire.post(api.port(), target, "Content-Length: 0")) {
      assertThat(wire.status()).isEqualTo(400);
      assertThat(wire.lineStarting("Content-Type")).contains("application/problem+json");
      assertThat(wire.lineStarting("{")).contains("percent-encode");
    }
  }

  @Test
  void negotiatesJsonAndAssembly() {
    String large = Modules.fresh(400);
    byte[] spirv = Modules.spirvOf(large);

    JsonNode json = api.accepting("application/json, text/plain, */*").compile(large).json();
    Reply text = api.accepting("application/json;q=0.5, text/plain").compile(large);

    assertThat(json.path("spirv").binaryValue()).isEqualTo(spirv);
    assertThat(json.at("/kernels/0/parameters/0/size").asInt()).isEqualTo(8);
    assertThat(text.text()).isEqualTo(Translator.disassemble(spirv));
    assertThat(api.unchecked().accepting("nonsense").compile(large).body()).isEqualTo(spirv);
  }

  @Test
  void reportsErrorsAsJsonOrAsACompilerDoes() {
    Reply problem = api.compile(Modules.BROKEN);
    Reply text = postForm(api.accepting("text/plain"), file("naïve.ptx", Modules.BROKEN));

    assertThat(problem.status()).isEqualTo(422);
    assertThat(problem.json().at("/diagnostics/0/line").asInt()).isEqualTo(6);
    assertThat(text.status()).isEqualTo(422);
    assertThat(text.text()).startsWith("naïve.ptx:6:").contains(": error: ", "mov.u32", "^");
    assertThat(api.compile(Modules.UNSUPPORTED).json().at("/diagnostics/0/code").asString())
        .startsWith("unsupported");
    assertThat(api.compile("").detail()).contains("empty");
  }

  @Test
  void findsAResultByKeyAndBySource() {
    String bySource = "/compile/" + Sha256.of(source.getBytes(UTF_8));
    Reply absent = api.get(bySource);
    Reply compiled = api.compile(source);
    String location = compiled.header("Content-Location");
    Reply head = api.send("HEAD", location, new byte[0]);

    assertThat(absent.status()).isEqualTo(404);
    assertThat(absent.header("Cache-Control")).isEqualTo("no-store");
    assertThat(api.get(bySource).body()).isEqualTo(compiled.body());
    assertThat(api.get(bySource).header("Cache-Control")).isEqualTo("public, no-cache");
    assertThat(api.get(bySource + "?lineTable=true").status()).isEqualTo(404);
    assertThat(api.get(location).body()).isEqualTo(compiled.body());
    assertThat(head.header("Content-Length")).isEqualTo("" + compiled.body().length);
    assertThat(head.header("Cache-Control")).isEqualTo("public, max-age=31536000, immutable");
  }

  @Test
  void revalidatesEachRepresentationByItsOwnTag() {
    Reply compiled = api.compile(source);
    String location = compiled.header("Content-Location");
    Api holder = api.with("If-None-Match", "\"other\", W/" + compiled.header("ETag"));

    assertThat(holder.get(location).status()).isEqualTo(304);
    assertThat(holder.accepting("application/json").get(location).status()).isEqualTo(200);
    assertThat(holder.with("Accept-Encoding", "gzip").get(location).status()).isEqualTo(200);
    assertThat(holder.get(location).header("Vary")).isEqualTo("Accept, Accept-Encoding");
  }

  @Test
  void noStoreNeitherReadsNorWrites() {
    Api fresh = api.with("Cache-Control", "max-age=0, no-store");

    assertThat(api.get(fresh.compile(source).header("Content-Location")).status()).isEqualTo(404);
    api.compile(source);
    assertThat(fresh.compile(source).cacheStatus()).isEqualTo("ptxport; fwd=bypass");
  }

  @Test
  void speaksGzipAndZstdBothWays() throws IOException {
    var gzipped = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(gzipped)) {
      out.write(source.getBytes(UTF_8));
    }

    Reply zstd =
        api.with("Content-Encoding", "gzip")
            .with("Accept-Encoding", "gzip, zstd")
            .post("/compile", RAW, gzipped.toByteArray());
    Reply gzip =
        api.with("Content-Encoding", "zstd")
            .with("Accept-Encoding", "gzip, zstd;q=0")
            .post("/compile", RAW, Zstd.compress(source.getBytes(UTF_8)));

    assertThat(new ZstdInputStream(new ByteArrayInputStream(zstd.body())))
        .hasBinaryContent(Modules.spirvOf(source));
    assertThat(new GZIPInputStream(new ByteArrayInputStream(gzip.body())))
        .hasBinaryContent(Modules.spirvOf(source));
    assertThat(gzip.header("Content-Encoding")).isEqualTo("gzip");
    assertThat(api.with("Content-Encoding", "br").compile(source).status()).isEqualTo(415);
  }

  @Test
  void unpacksContainers() throws IOException {
    Reply plain = postContainer("", "plain.fatbin");

    assertThat(plain.json().path("kernels").size()).isPositive();
    assertThat(postContainer("", "zstd.fatbin").json().path("spirv"))
        .isEqualTo(plain.json().path("spirv"));
    assertThat(postContainer("", "scale.o").status()).isEqualTo(200);
    assertThat(postContainer("?arch=sm_75", "plain.fatbin").json().path("key"))
        .isNotEqualTo(plain.json().path("key"));
    assertThat(postContainer("", "scale.cubin").detail()).contains("cubin", "nvcc -ptx");
    assertThat(postContainer("", "machine-code.o").detail()).contains("build with PTX");
  }

  @Test
  void asksWhichOfSeveralUnits() throws IOException {
    Reply choices = postContainer("", "shared.so");

    assertThat(choices.status()).isEqualTo(422);
    assertThat(choices.json().path("units").size()).isEqualTo(2);
    assertThat(postContainer("?unit=2", "shared.so").json().at("/kernels/0/name").asString())
        .contains("fill");
    assertThat(postContainer("?unit=3", "shared.so").status()).isEqualTo(422);
    assertThat(postContainer("?unit=0", "shared.so").status()).isEqualTo(400);
    assertThat(postContainer("", "mixed.so").detail()).contains("1 more cannot be translated");
  }

  @Test
  void showsAndPurgesTheCache() {
    String location = api.compile(source).header("Content-Location");

    assertThat(api.send("DELETE", "/cache?tier=valkey", new byte[0]).detail()).contains("`tier`");
    assertThat(api.get("/cache").json().at("/tiers/0/usage/bytes").asLong()).isPositive();
    assertThat(api.send("DELETE", "/cache", new byte[0]).status()).isEqualTo(204);
    assertThat(api.get("/cache").json().at("/tiers/0/usage/entries").asLong()).isZero();
    assertThat(api.get(location).status()).isEqualTo(404);
  }

  @Test
  void logsRequestsByIdAndNeverTheirSource(CapturedOutput log) {
    Reply named = api.with("X-Request-Id", "build-17").compile(Modules.BROKEN);
    Reply unnamed = api.with("X-Request-Id", "two words").compile(source);

    assertThat(named.header("X-Request-Id")).isEqualTo("build-17");
    assertThat(unnamed.header("X-Request-Id")).matches("[0-9a-f]{16}");
    await().untilAsserted(() -> assertThat(log.getAll()).containsPattern("status=422.*build-17"));
    assertThat(log.getAll()).doesNotContain("secret_register", "two words");
  }

  @Test
  void servesProbesAndItsDefinition() throws IOException {
    assertThat(api.get("/actuator/health/liveness").status()).isEqualTo(200);
    assertThat(api.get("/actuator/health/readiness").status()).isEqualTo(200);
    assertThat(api.unchecked().get("/openapi.yaml").text())
        .isEqualTo(Files.readString(Path.of("../openapi/openapi.yaml")));
  }

  private Reply postContainer(String query, String name) throws IOException {
    return api.accepting("application/json")
        .post("/compile" + query, RAW, Files.readAllBytes(CONTAINERS.resolve(name)));
  }

  private static Reply postForm(Api api, String parts) {
    return api.post(
        "/compile", "multipart/form-data; boundary=cut", (parts + "--cut--\r\n").getBytes(UTF_8));
  }

  private static String field(String name, String value) {
    return "--cut\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n"
        .formatted(name, value);
  }

  private static String file(String fileName, String content) {
    return field("upload\"; filename=\"" + fileName, content);
  }
}
