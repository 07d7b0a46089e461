package dev.ptxport.service.web;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** The compressions that requests and replies may use, best first. */
public enum ContentCoding {
  ZSTD,
  GZIP,
  IDENTITY;

  private static final int BUFFER_BYTES = 16 << 10;
  private static final int FASTEST_LEVEL = 1;

  /** RFC 9659 caps the window at 8 MB, which bounds what a decoder allocates. */
  private static final int ZSTD_WINDOW_LOG = 23;

  private static final Pattern REFUSED = Pattern.compile("\\s*[qQ]=0(\\.0*)?\\s*");

  /** The coding of the request's body, or a 415. */
  static ContentCoding ofBody(HttpServletRequest request) {
    String header = request.getHeader(HttpHeaders.CONTENT_ENCODING);
    if (header == null) {
      return IDENTITY;
    }
    for (ContentCoding coding : values()) {
      if (coding.name().equalsIgnoreCase(header)) {
        return coding;
      }
    }
    throw new Problem(
            HttpStatus.UNSUPPORTED_MEDIA_TYPE,
            "Content-Encoding takes gzip or zstd, found `%s`".formatted(header))
        .withHeader(HttpHeaders.ACCEPT_ENCODING, "zstd, gzip");
  }

  /** The best coding that the request accepts for its reply. */
  public static ContentCoding forReply(HttpServletRequest request) {
    String header = request.getHeader(HttpHeaders.ACCEPT_ENCODING);
    if (header == null) {
      return IDENTITY;
    }
    List<String> accepted =
        Arrays.stream(header.split(","))
            .map(item -> item.split(";", 2))
            .filter(parts -> parts.length == 1 || !REFUSED.matcher(parts[1]).matches())
            .map(parts -> parts[0].strip().toUpperCase(Locale.ROOT))
            .toList();
    return Arrays.stream(values())
        .filter(coding -> accepted.contains(coding.name()))
        .findFirst()
        .orElse(IDENTITY);
  }

  InputStream decode(InputStream encoded) throws IOException {
    return switch (this) {
      case ZSTD -> new ZstdInputStreamNoFinalizer(encoded).setLongMax(ZSTD_WINDOW_LOG);
      case GZIP -> new GZIPInputStream(encoded, BUFFER_BYTES);
      case IDENTITY -> encoded;
    };
  }

  /** Opens the reply's body in this coding. Flushing sends all that was written so far. */
  public OutputStream open(HttpServletResponse response) throws IOException {
    if (this != IDENTITY) {
      response.setHeader(HttpHeaders.CONTENT_ENCODING, toString());
    }
    OutputStream body = response.getOutputStream();
    return switch (this) {
      case ZSTD -> new ZstdOutputStreamNoFinalizer(body, FASTEST_LEVEL);
      case GZIP -> new FastGzip(body);
      case IDENTITY -> body;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES, true);
      def.setLevel(FASTEST_LEVEL);
    }
  }
}
