package dev.ptxport.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a node answered. */
@SuppressWarnings("ArrayRecordComponent")
public record Reply(int status, HttpHeaders headers, byte[] body) {
  /** Returns null if there is no such header. */
  public String header(String name) {
    return headers.firstValue(name).orElse(null);
  }

  public String text() {
    return new String(body, UTF_8);
  }

  public JsonNode json() {
    return JsonMapper.shared().readTree(body);
  }

  /** A problem document's explanation. */
  public String detail() {
    return json().path("detail").asString();
  }

  public String cacheStatus() {
    return header("Cache-Status");
  }
}
