package dev.ptxport.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.translator.Translator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PlaygroundIT {
  private static final Path EXAMPLES = Shell.PROJECT.resolve("examples");

  private static Playground playground;

  @TempDir Path folder;
  private Page page;

  @BeforeAll
  static void startBrowser() {
    playground = new Playground();
  }

  @AfterAll
  static void stopBrowser() {
    playground.close();
  }

  @BeforeEach
  void visit() {
    playground.visit(Playground.home());
    page = playground.page();
  }

  @AfterEach
  void sawNoFault() {
    assertThat(playground.takeFaults()).isEmpty();
  }

  @Test
  void translatesAsYouTypeAndUnderlinesMistakes() {
    playground.type(Modules.HEADER + Modules.kernel("typed", 41));
    playground.expect("#spirv-view").containsText("\"typed\"");
    playground.expect("#status").containsText("cache miss");
    page.reload();
    playground.expect("#status").containsText("Cache hit (memory)");
    playground.expect("#spirv-view").containsText("\"typed\"");

    playground.type(Modules.HEADER + ".entry k() {\n .reg .b32 a;\n /* 😀 */ ad.u32 a, a, 1;\n}");
    playground.awaitStatus("failed");
    assertThat(String.join("", page.locator(".cm-lintRange-error").allTextContents()))
        .isIn("ad", "ad.u32");
    playground.expect("#problems .help").containsText("add");
    page.locator(".cm-lintRange-error").first().hover();
    playground.expect(".cm-tooltip .help").containsText("add");
  }

  @Test
  void linksLinesInBothDirections() {
    page.locator("#source .cm-line:has-text('fma.rn')").click();
    playground.expect("#spirv-view .marked").containsText(" fma ");
    playground
        .expect("#spirv-view .marked")
        .hasClass(page.locator("#source .marked").getAttribute("class"));

    page.locator("#spirv-view .cm-line:has-text('OpStore')").last().hover();
    playground.expect("#source .marked").containsText("st.global.f32");
  }

  @Test
  void showsReflectionIrAndGraphByKeyboard() {
    page.locator("#spirv-tab").press("ArrowRight");
    playground.expect("#kernels-view .badge").hasText("direct");
    playground.expect("#kernels-view td:first-child").hasText(new String[] {"n", "a", "x", "y"});

    page.keyboard().press("ArrowRight");
    playground.expect("#stage option").hasText(Translator.stages().toArray(String[]::new));
    playground.expect("#ir-view").containsText("saxpy");
    String last = page.locator("#ir-view").textContent();
    page.locator("#stage").selectOption(Translator.stages().getFirst());
    playground.expect("#ir-view").not().hasText(last);

    page.locator("#ir-tab").press("ArrowRight");
    playground.expect(".graph .edge.taken").hasCount(1);
    playground.expect(".graph .edge.back").hasCount(0);
    playground.press("Mandelbrot");
    playground.expect(".graph .edge.back").hasCount(1);
  }

  @Test
  void runsEachExampleWithOneClick() throws IOException {
    playground.showTab("Run");
    for (String example : List.of("saxpy", "reduction", "warp-shuffle", "matmul", "mandelbrot")) {
      page.locator("[data-example='" + example + "']").click();
      var expected =
          JsonMapper.shared().readTree(Files.readString(EXAMPLES.resolve(example + ".json")));
      var output = expected.path("expect").properties().iterator().next();
      playground.expect(".buffer[aria-label='" + output.getKey() + "'] canvas").isVisible();
      playground.expect("#run-status").containsText("Kernel ran in");
      assertThat(output.getValue().path("values").valueStream().map(JsonNode::asString).toList())
          .startsWith(playground.values(output.getKey()).toArray(String[]::new));
    }
  }

  @Test
  void buildsTheFormFromTheKernelAndSharesItAll() {
    playground.type(Modules.HEADER + Modules.kernel("fill", 7) + "// Zoë 😀");
    playground.showTab("Run");
    page.getByLabel("out: type").selectOption("u32");
    page.getByLabel("out: elements").fill("6");
    page.getByLabel("out: contents").fill("-1");
    page.locator("#block").fill("4");
    playground.press("Launch");
    playground.expect("#run-status").hasText("out: `-1` is not an integer that fits u32");
    page.getByLabel("out: contents").fill("99");

    playground.visit(playground.copy("Share"));
    playground.expect("#source").containsText("// Zoë 😀");
    playground.expect("#run-status").isEmpty();
    playground.page().keyboard().press("Control+Enter");

    assertThat(playground.values("out")).containsExactly("7", "8", "9", "10", "99", "99");
  }

  @Test
  void keepsTheUsersTextAsText() throws Exception {
    String markup = "<img src=x onerror=x>";
    String bytes = Arrays.toString((markup + "\0").getBytes(UTF_8)).replaceAll("[\\[\\]]", "");
    String source =
        Files.readString(EXAMPLES.resolve("printf.ptx"))
                .replaceFirst("(?s)\\[21] = \\{.*?}", "[] = {" + bytes + "}")
            + "/* $(touch expanded) `touch expanded` '\nEOF\ntouch expanded\n*/\n";
    playground.open(Files.writeString(folder.resolve("<b>$(touch expanded).ptx"), source));
    playground.expect("#file-name").hasText("<b>$(touch expanded).ptx");
    playground.press("Run");
    playground.expect("#run-results pre").hasText(markup);

    String command = playground.copy("Copy as curl");
    var shell = new Shell(folder).with("PTXPORT_API_KEY", SharedNode.KEY);
    shell.run(command);

    assertThat(command).doesNotContain(SharedNode.KEY);
    assertThat(folder.resolve("expanded")).doesNotExist();
    assertThat(folder.resolve("_b___touch_expanded_.spv"))
        .hasBinaryContent(Modules.spirvOf(source));
    assertThat(shell.run(playground.copy("Copy launch as curl"))).contains("succeeded", markup);
  }

  @Test
  void savedFilesGiveTheCleanResult() throws IOException {
    byte[] clean = Modules.spirvOf(Files.readString(EXAMPLES.resolve("saxpy.ptx")));
    playground.showTab("Run");
    for (Saved saved : Saved.values()) {
      page.getByLabel("a: contents").fill("0");
      playground.open(saved.writeModule(folder), saved.writeCase(folder));
      playground.expect("#file-name").hasText(saved.stem() + ".ptx");
      playground.expect("[aria-label='a: contents']").hasValue("2");
      assertThat(playground.download()).as("%s", saved).isEqualTo(clean);
    }

    byte[] wide = Modules.fresh().getBytes(StandardCharsets.UTF_16);
    playground.open(Files.write(folder.resolve("wide.ptx"), wide));
    playground.expect("#toast").containsText("UTF-16");
  }

  @Test
  void takesADroppedMegabyte() throws IOException {
    String source = Modules.fresh(4000);
    assertThat(source.length()).isGreaterThan(1_000_000);

    page.evaluate(
        """
        source => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([source], "large.ptx"));
          const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
          document.querySelector("#source .cm-content").dispatchEvent(drop);
        }
        """,
        source);
    playground.expect("#status").containsText("4000 kernels");
    assertThat(playground.download()).isEqualTo(Modules.spirvOf(source));

    page.getByLabel("PTX source").press("Control+End");
    page.keyboard().type(".entry last() { ret; }");
    playground.expect("#status").containsText("4001 kernels");
  }

  @Test
  void fitsAPhoneInLightAndDark() {
    page.setViewportSize(375, 700);
    for (String tab : List.of("SPIR-V", "Kernels", "IR", "Graph", "Run")) {
      playground.showTab(tab);
      assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(375);
    }

    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    playground.expect("#results").hasCSS("background-color", "rgb(26, 29, 39)");
    playground.press("Switch between light and dark");
    playground.expect("#results").hasCSS("background-color", "rgb(255, 255, 255)");
  }

  @Test
  void explainsADamagedLink() {
    String link = playground.copy("Share");

    playground.visit(link.substring(0, link.length() - 40));

    playground.expect("#toast").containsText("cut short");
    playground.expect("#file-name").hasText("saxpy.ptx");
  }

  @Test
  void leadsToTheApiDocs() {
    page.getByText("API docs").click();

    page.getByText("Translate one module").click();

    playground.expect("#operations-compile-compile").containsText("lineTable");
  }
}
