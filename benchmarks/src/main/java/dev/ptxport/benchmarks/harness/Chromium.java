package dev.ptxport.benchmarks.harness;

import static java.util.Objects.requireNonNullElse;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The machine's own Chromium, or the browser that {@code CHROMIUM} names. Tests use it too. */
public final class Chromium implements AutoCloseable {
  private static final List<String> FLAGS =
      List.of(
          "--disable-gpu",
          "--disable-quic",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync");

  private final Playwright playwright;
  private final Browser browser;

  public Chromium() {
    Path program = Command.find(requireNonNullElse(System.getenv("CHROMIUM"), "chromium"));
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(program).setArgs(FLAGS));
  }

  /** A desktop's window with an empty cache, whose actions each wait up to {@code patience}. */
  public BrowserContext newWindow(Duration patience) {
    BrowserContext window =
        browser.newContext(new Browser.NewContextOptions().setViewportSize(1400, 900));
    window.setDefaultTimeout((double) patience.toMillis());
    return window;
  }

  @Override
  public void close() {
    playwright.close();
  }
}
