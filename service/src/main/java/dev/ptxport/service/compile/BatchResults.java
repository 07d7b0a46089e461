package dev.ptxport.service.compile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ptxport.service.cache.Artifact;
import dev.ptxport.service.json.TranslationJson;
import dev.ptxport.service.web.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/** The reply to a batch: one JSON object a line, written by any thread. */
final class BatchResults implements Closeable {
  private final OutputStream out;
  private volatile boolean open = true;

  /** A line's members and, if it succeeded, the artifact that follows them as {@code result}. */
  record Result(Members members, @Nullable Artifact artifact) {
    static Result success(@Nullable JsonNode id, long line, Compiled compiled) {
      return new Result(
          new Members(id, line, HttpStatus.OK.value(), compiled.status().header, null),
          compiled.artifact());
    }

    static Result failure(@Nullable JsonNode id, @Nullable Long line, Problem problem) {
      return new Result(
          new Members(id, line, problem.status().value(), null, problem.document()), null);
    }
  }

  record Members(
      @Nullable JsonNode id,
      @Nullable Long line,
      int status,
      @Nullable String cacheStatus,
      @Nullable Map<String, Object> problem) {}

  BatchResults(OutputStream out) {
    this.out = out;
  }

  /** False once the client has stopped listening. */
  boolean isOpen() {
    return open;
  }

  synchronized void send(Result result) {
    if (!open) {
      return;
    }
    byte[] members = TranslationJson.MAPPER.writeValueAsBytes(result.members());
    try {
      out.write(members, 0, members.length - 1);
      if (result.artifact() != null) {
        out.write(",\"result\":".getBytes(US_ASCII));
        ArtifactJson.write(result.artifact(), out);
      }
      out.write("}\n".getBytes(US_ASCII));
      out.flush();
    } catch (IOException e) {
      open = false;
    }
  }

  /** Says, in a last line that has no number, why the rest of the batch was not read. */
  void abandon(Problem problem) {
    send(Result.failure(null, null, problem));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
