package dev.ptxport.service.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.service.web.Problem;
import dev.ptxport.translator.api.Options;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.InvalidFileNameException;
import org.apache.tomcat.util.http.fileupload.servlet.ServletRequestContext;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A source and its options, however the request carried them.
 *
 * @param fileName what diagnostics call the source
 */
@SuppressWarnings("ArrayRecordComponent")
public record Submission(String fileName, byte[] source, Options options) {
  private static final String UNNAMED = "input.ptx";
  private static final int MAX_PARTS = 32;

  /** Strings are bounded by the body's size. Tokens are not, and each becomes a node. */
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(Integer.MAX_VALUE)
                          .maxTokenCount(100_000)
                          .build())
                  .build())
          .build();

  /** Reads a raw, multipart or JSON body, whose options apply on top of {@code base}. */
  public static Submission read(HttpServletRequest request, Options base) throws IOException {
    String type = request.getContentType();
    if (StringUtils.startsWithIgnoreCase(type, MediaType.MULTIPART_FORM_DATA_VALUE)) {
      return fromMultipart(request, base);
    }
    if (StringUtils.startsWithIgnoreCase(type, MediaType.APPLICATION_JSON_VALUE)) {
      return fromJson(parseObject(request.getInputStream()), base);
    }
    return new Submission(UNNAMED, request.getInputStream().readAllBytes(), base);
  }

  static ObjectNode parseObject(InputStream json) {
    try {
      if (JSON.readTree(json) instanceof ObjectNode object) {
        return object;
      }
      throw bad("expected a JSON object");
    } catch (JacksonException e) {
      throw Problem.badJson(e);
    }
  }

  static Submission fromJson(ObjectNode json, Options base) {
    for (String name : json.propertyNames()) {
      if (!name.equals("source") && !name.equals("options")) {
        throw bad("unknown member `%s`; the members are source and options".formatted(name));
      }
    }
    if (!json.path("source").isString()) {
      throw bad("`source` must be a string that holds the PTX");
    }
    return new Submission(
        UNNAMED,
        json.path("source").stringValue().getBytes(UTF_8),
        OptionParser.fromJson(base, json.get("options")));
  }

  /** Streams the parts, where the servlet API would put each source in a temporary file. */
  private static Submission fromMultipart(HttpServletRequest request, Options base) {
    String fileName = UNNAMED;
    byte[] source = null;
    Options options = base;
    try {
      FileItemIterator parts = new FileUpload().getItemIterator(new ServletRequestContext(request));
      for (int count = 0; parts.hasNext(); count++) {
        if (count == MAX_PARTS) {
          throw bad("the form has more than %d parts".formatted(MAX_PARTS));
        }
        FileItemStream part = parts.next();
        String field = part.getFieldName();
        byte[] content = part.openStream().readAllBytes();
        if (field.equals("options")) {
          options = OptionParser.fromJson(options, parseObject(new ByteArrayInputStream(content)));
        } else if (part.isFormField() && !field.equals("source")) {
          options = OptionParser.with(options, field, new String(content, UTF_8));
        } else if (source == null) {
          source = content;
          fileName = StringUtils.hasText(part.getName()) ? part.getName() : UNNAMED;
        } else {
          throw bad("the form holds several files; send one, or use /compile/batch");
        }
      }
    } catch (IOException | InvalidFileNameException e) {
      throw bad("the body is not a valid multipart form: " + e.getMessage());
    }
    if (source == null) {
      throw bad("the form holds no file; send one as in `curl -F source=@kernel.ptx`");
    }
    return new Submission(fileName, source, options);
  }

  private static Problem bad(String detail) {
    return new Problem(HttpStatus.BAD_REQUEST, detail);
  }
}
