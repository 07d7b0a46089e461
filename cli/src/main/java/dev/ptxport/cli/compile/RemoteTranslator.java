package dev.ptxport.cli.compile;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.io.Messages;
import dev.ptxport.cli.remote.Reply;
import dev.ptxport.cli.remote.ServiceClient;
import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.json.TranslationJson;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Translates through a service: by hash first, with an upload only on a miss.
 *
 * <p>A build must not fail because its cache did, so whatever the server cannot do is done here.
 * The exception is a refused key, which is a mistake to fix. Thread-safe.
 */
final class RemoteTranslator {
  private static final int UNPROCESSABLE = 422;

  private final ServiceClient server;
  private final Options options;
  private final Function<byte[], Translation> local;
  private final Messages messages;

  private final AtomicBoolean abandoned = new AtomicBoolean();
  private final AtomicBoolean readOnly = new AtomicBoolean();
  private final AtomicInteger hits = new AtomicInteger();
  private final AtomicInteger misses = new AtomicInteger();
  private final AtomicInteger translatedLocally = new AtomicInteger();

  RemoteTranslator(
      ServiceClient server,
      Options options,
      Function<byte[], Translation> local,
      Messages messages) {
    this.server = server;
    this.options = options;
    this.local = local;
    this.messages = messages;
  }

  Translation translate(byte[] source) {
    Translation remote = null;
    try {
      remote = abandoned.get() ? null : ask(source);
    } catch (IOException e) {
      warnOnce(abandoned, server.base() + " is unreachable (" + e.getMessage() + ")");
    }
    if (remote != null) {
      return remote;
    }
    translatedLocally.incrementAndGet();
    return local.apply(source);
  }

  String summary() {
    return count(hits.get(), "hit", "hits")
        + ", "
        + count(misses.get(), "miss", "misses")
        + (translatedLocally.get() > 0 ? ", " + translatedLocally + " translated locally" : "");
  }

  private @Nullable Translation ask(byte[] source) throws IOException {
    String query = "?" + options.canonical().replace("%", "%25");
    Reply stored = server.get("/compile/" + Sha256.of(source) + query, source.length);
    if (stored.status() != HttpURLConnection.HTTP_NOT_FOUND) {
      Translation translation = translationIn(stored);
      if (translation != null) {
        hits.incrementAndGet();
      }
      return translation;
    }
    misses.incrementAndGet();
    if (readOnly.get()) {
      return null;
    }
    Reply fresh = server.post("/compile" + query, "application/octet-stream", source);
    switch (fresh.status()) {
      case HttpURLConnection.HTTP_FORBIDDEN -> warnOnce(readOnly, fresh.describe());
      case HttpURLConnection.HTTP_ENTITY_TOO_LARGE -> warn(fresh.describe());
      default -> {
        return translationIn(fresh);
      }
    }
    return null;
  }

  private @Nullable Translation translationIn(Reply reply) {
    if (reply.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
      throw new CommandFailure(Exit.ENVIRONMENT, "server", reply.describe());
    }
    JsonNode json = reply.json();
    try {
      if (reply.status() == HttpURLConnection.HTTP_OK && json.has("spirv")) {
        return TranslationJson.MAPPER
            .treeToValue(json, TranslationJson.Description.class)
            .with(json.path("spirv").binaryValue());
      }
      if (reply.status() == UNPROCESSABLE && !reply.diagnostics().isEmpty()) {
        return new Translation.Failure(reply.diagnostics());
      }
      warnOnce(abandoned, reply.describe());
    } catch (JacksonException e) {
      warnOnce(abandoned, "the server's reply is not one that this version reads");
    }
    return null;
  }

  private void warnOnce(AtomicBoolean state, String cause) {
    if (!state.getAndSet(true)) {
      warn(cause);
    }
  }

  private void warn(String cause) {
    messages.warning(null, "server", cause + "; translating locally");
  }

  private static String count(int number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }
}
