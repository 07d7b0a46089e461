package dev.ptxport.cli.remote;

import dev.ptxport.service.json.TranslationJson;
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

  /** The status, with the server's explanation if it gave one. */
  public String describe() {
    String detail = json().path("detail").asString("");
    return "the server answered " + status + (detail.isEmpty() ? "" : ": " + detail);
  }
}
