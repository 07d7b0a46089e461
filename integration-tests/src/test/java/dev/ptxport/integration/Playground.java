package dev.ptxport.integration;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.ptxport.benchmarks.harness.Chromium;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The playground in Chromium, as a user works it. */
final class Playground implements AutoCloseable {
  private final Chromium chromium = new Chromium();
  private final BrowserContext window = chromium.newWindow(Node.PATIENCE);
  private final List<String> faults = new CopyOnWriteArrayList<>();
  private Page page;

  Playground() {
    window.grantPermissions(List.of("clipboard-read", "clipboard-write"));
    PlaywrightAssertions.setDefaultAssertionTimeout((double) Node.PATIENCE.toMillis());
  }

  /** Opens the page afresh, gives the key that it asks for, and waits for a translation. */
  void visit(String address) {
    visitWithoutKey(address);
    page.getByLabel("Key", new Page.GetByLabelOptions().setExact(true)).fill(SharedNode.KEY);
    page.keyboard().press("Enter");
    awaitStatus("succeeded");
  }

  /** Tabs share the browser's cache, but neither the key nor the draft. */
  void visitWithoutKey(String address) {

    Page previous = page;
    page = window.newPage();
    if (previous != null) {
      previous.close();
    }
    page.onPageError(faults::add);
    page.onConsoleMessage(message -> {
      // Chromium logs each 401 and 422 as an error.
      if (message.type().equals("error") && !message.text().matches(".* of (401|422) .*")) {
        faults.add(message.text());
      }
    });
    page.onRequest(request -> {
      if (request.url().startsWith("http") && !request.url().startsWith(home())) {
        faults.add("a request to " + request.url());
      }
    });
    page.navigate(address);
  }

  static String home() {
    return SharedNode.api().url() + "/";
  }

  Page page() {
    return page;
  }

  /** Script errors, breaches of the Content-Security-Policy and foreign requests, each once. */
  List<String> takeFaults() {
    List<String> taken = List.copyOf(faults);
    faults.clear();
    return taken;
  }

  LocatorAssertions expect(String selector) {
    return PlaywrightAssertions.assertThat(page.locator(selector));
  }

  void awaitStatus(String state) {
    expect("#status").hasAttribute("data-state", state);
  }

  void press(String button) {
    page.getByRole(AriaRole.BUTTON, named(button)).first().click();
  }

  void showTab(String name) {
    page.getByRole(AriaRole.TAB, named(name)).click();
  }

  void open(Path... files) {
    page.waitForFileChooser(() -> press("Open…")).setFiles(files);
  }

  void type(String source) {
    page.getByLabel("PTX source").press("Control+a");
    // Typing over a selection makes Chromium add inline styles, which the policy blocks and logs.
    page.keyboard().press("Backspace");
    page.keyboard().insertText(source);
  }

  byte[] download() throws IOException {
    return Files.readAllBytes(page.waitForDownload(() -> press("Download .spv")).path());
  }

  String copy(String button) {
    page.evaluate("navigator.clipboard.writeText('')");
    press(button);
    page.waitForCondition(() -> !clipboard().isEmpty());
    return clipboard();
  }

  /** The elements on the first page of a buffer's table. */
  List<String> values(String buffer) {
    Locator card = page.locator(".buffer[aria-label='" + buffer + "']");
    card.getByText("Table").click();
    return card.locator("td:not(:first-child)").allTextContents();
  }

  @Override
  public void close() {
    chromium.close();
  }

  private String clipboard() {
    return (String) page.evaluate("navigator.clipboard.readText()");
  }

  private static Page.GetByRoleOptions named(String name) {
    return new Page.GetByRoleOptions().setName(name).setExact(true);
  }
}
