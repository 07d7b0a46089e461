package dev.ptxport.cli.remote;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Environment;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --server} option, with its defaults from the environment. */
public final class ServerOption {
  /** Stricter than {@link URI}, but for host names with underscores, which containers have. */
  private static final Pattern SERVER =
      Pattern.compile("https?://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:(?<port>\\d{1,5}))?(/[^?#]*)?");

  private static final int LAST_PORT = 65_535;

  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "A ptxport service. Default: $PTXPORT_SERVER. The key is $PTXPORT_API_KEY.")
  private @Nullable String url;

  @Option(
      names = "--max-wait",
      paramLabel = "SECONDS",
      description = "The longest to wait for a busy server, for each request. Default: 60.")
  private int maxWaitSeconds = 60;

  /** Empty if no server is named; {@code --server ''} overrides the environment. */
  public Optional<ServiceClient> client(Environment environment) {
    return Optional.ofNullable(url)
        .or(() -> environment.variable("PTXPORT_SERVER"))
        .filter(named -> !named.isEmpty())
        .map(named ->
            new ServiceClient(
                parse(named), apiKey(environment), Duration.ofSeconds(maxWaitSeconds)));
  }

  private static @Nullable String apiKey(Environment environment) {
    String key = environment.variable("PTXPORT_API_KEY").map(String::strip).orElse(null);
    if (key != null && !key.matches("\\p{Print}+")) {
      throw CommandFailure.usage("PTXPORT_API_KEY must be one line of ASCII");
    }
    return key;
  }

  private static URI parse(String url) {
    String base = (url.contains("://") ? url : "http://" + url).replaceFirst("/+$", "");
    try {
      var uri = new URI(base);
      Matcher parts = SERVER.matcher(base);
      if (parts.matches()
          && Integer.parseInt(requireNonNullElse(parts.group("port"), "0")) <= LAST_PORT) {
        return uri;
      }
      throw notAServer();
    } catch (URISyntaxException e) {
      throw notAServer();
    }
  }

  /** Does not repeat the URL, which may hold a password. */
  private static CommandFailure notAServer() {
    return CommandFailure.usage("the server must be a URL such as http://127.0.0.1:8080");
  }
}
