package dev.ptxport.cli;

import static dev.ptxport.cli.Invocation.EXAMPLES;
import static dev.ptxport.cli.Invocation.SAXPY;
import static dev.ptxport.cli.Invocation.spirvOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.ptxport.service.json.TranslationJson;
import dev.ptxport.translator.api.Options;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

/** {@code --server} against scripted answers that a healthy service seldom gives. */
class ServerFaultsTest {
  /** Not what the translator makes of anything, so it shows where an output came from. */
  private static final byte[] FROM_SERVER = {3, 2, 35, 7};

  record Answer(int status, Map<String, String> headers, String body) {}

  private final Queue<Answer> script = new ConcurrentLinkedQueue<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @TempDir Path folder;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"503|1", "429|Thu, 01 Jan 2015 00:00:00 GMT"})
  void waitsAndTriesAgain(int status, String retryAfter) throws IOException {
    script.add(problem(404));
    script.add(new Answer(status, Map.of("Retry-After", retryAfter), ""));
    script.add(translation());

    var run = compile(SAXPY, "-o", "-").exits(0);

    assertThat(run.out()).isEqualTo(FROM_SERVER);
    assertThat(requests).containsExactly("GET", "POST", "POST");
    assertThat(run.err()).isEqualTo("ptxport: 0 hits, 1 miss\n");
  }

  static Stream<Answer> uselessAnswers() {
    return Stream.of(
        new Answer(503, Map.of("Retry-After", "3600"), ""),
        new Answer(302, Map.of("Location", "/elsewhere"), ""),
        new Answer(200, Map.of(), "<html>Sign in</html>"),
        new Answer(200, Map.of(), "{\"spirv\": 5, \"kernels\": 5}"),
        problem(500));
  }

  @ParameterizedTest
  @MethodSource("uselessAnswers")
  void translatesLocallyAndAsksNoMore(Answer answer) throws IOException {
    script.add(answer);

    var run = compile(SAXPY, EXAMPLES.resolve("reduction.ptx"), "-j1", "-o", folder).exits(0);

    assertThat(requests).containsExactly("GET");
    assertThat(folder.resolve("saxpy.spv")).hasBinaryContent(spirvOf(SAXPY));
    assertThat(run.err())
        .containsOnlyOnce("translating locally")
        .endsWith("0 hits, 0 misses, 2 translated locally\n");
  }

  @Test
  void translatesLocallyWhenNothingListens() throws IOException {
    server.stop(0);

    var run = compile(SAXPY, "-o", "-").exits(0);

    assertThat(run.out()).isEqualTo(spirvOf(SAXPY));
    assertThat(run.err()).contains("is unreachable", "translating locally");
  }

  @Test
  void keepsReadingWithAKeyThatMayNotCompile() throws IOException {
    script.addAll(List.of(problem(404), problem(403), translation()));

    var run = compile(SAXPY, EXAMPLES.resolve("reduction.ptx"), "-j1", "-o", folder).exits(0);

    assertThat(folder.resolve("reduction.spv")).hasBinaryContent(FROM_SERVER);
    assertThat(run.err()).endsWith("1 hit, 1 miss, 1 translated locally\n");
  }

  @Test
  void runsNoCaseLocallyInTheFleetsPlace() {
    server.stop(0);

    var run = Invocation.of("run", "--server", url(), EXAMPLES.resolve("saxpy.json"));

    assertThat(run.exits(3).err()).contains("is unreachable");
  }

  private Invocation compile(Object... args) {
    Object[] all = Stream.concat(Stream.of("compile"), Stream.of(args)).toArray();
    return Invocation.with(Map.of("PTXPORT_SERVER", url()), new byte[0], false, all);
  }

  private String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private static Answer problem(int status) {
    return new Answer(status, Map.of(), "{\"detail\": \"no\"}");
  }

  private static Answer translation() throws IOException {
    var description = TranslationJson.Description.of(Invocation.translate(SAXPY, Options.DEFAULT));
    ObjectNode json = TranslationJson.MAPPER.valueToTree(description);
    return new Answer(200, Map.of(), json.put("spirv", FROM_SERVER).toString());
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(exchange.getRequestMethod());
      exchange.getRequestBody().readAllBytes();
      Answer answer = script.remove();
      answer.headers().forEach(exchange.getResponseHeaders()::add);
      exchange.sendResponseHeaders(answer.status(), 0);
      exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
    }
  }
}
