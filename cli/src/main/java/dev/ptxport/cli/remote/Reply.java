package dev.ptxport.cli.remote;

import dev.ptxport.service.json.TranslationJson;
import dev.ptxport.translator.api.Diagnostic;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The service's final answer to one request, decoded. */
@SuppressWarnings("ArrayRecordComponent")
public record Reply(int status, byte[] body) {
  /** The body as JSON, or a missing node if it is none, as from a proxy. */
  public JsonNode json() {
    try {
      return TranslationJson.MAPPER.readTree(body);
    } catch (JacksonException e) {
      return TranslationJson.MAPPER.missingNode();
    }
  }

  /** The diagnostics of a problem document, which may have none. */
  public List<Diagnostic> diagnostics() {
    return json()
        .path("diagnostics")
        .valueStream()
        .map(each -> TranslationJson.MAPPER.treeToValue(each, Diagnostic.class))
        .toList();
  }

  /** The status, with the server's explanation if it gave one. */
  public String describe() {
    String detail = json().path("detail").asString("");
    String hint = status == 401 ? " (the command reads the key from PTXPORT_API_KEY)" : "";
    return "the server answered " + status + (detail.isEmpty() ? "" : ": " + detail) + hint;
  }
}
