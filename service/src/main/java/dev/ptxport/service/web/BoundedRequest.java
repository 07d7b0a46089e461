package dev.ptxport.service.web;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.util.StreamUtils;
import org.springframework.web.util.WebUtils;

/** A request whose body is decoded, and charged to {@link Uploads} as it is read. */
public final class BoundedRequest extends HttpServletRequestWrapper implements Closeable {
  private final Uploads uploads;
  private final Uploads.Upload upload;
  private final ContentCoding coding;
  private final ServletInputStream encoded;
  private @Nullable InputStream decoded;
  private @Nullable ServletInputStream body;

  BoundedRequest(HttpServletRequest request, Uploads uploads) throws IOException {
    super(request);
    this.uploads = uploads;
    upload = uploads.open();
    coding = ContentCoding.ofBody(request);
    // Claiming the stream stops Tomcat from parsing as a form what curl only labels as one.
    encoded = request.getInputStream();
  }

  public static BoundedRequest of(HttpServletRequest request) {
    return requireNonNull(WebUtils.getNativeRequest(request, BoundedRequest.class));
  }

  /** What this request is charged, to which a handler adds what it unpacks from the body. */
  public Uploads.Upload upload() {
    return upload;
  }

  /** The decoded body with no limit, for a stream whose reader charges each part by itself. */
  public InputStream unboundedStream() throws IOException {
    if (decoded == null) {
      decoded = coding.decode(StreamUtils.nonClosing(encoded));
    }
    return decoded;
  }

  /** The 400 for a failure to read {@link #unboundedStream}. */
  public Problem unreadable(IOException cause) {
    return new Problem(
        HttpStatus.BAD_REQUEST,
        coding == ContentCoding.IDENTITY
            ? "the body ended early"
            : "the body is not whole, valid %s: %s".formatted(coding, cause.getMessage()));
  }

  @Override
  public ServletInputStream getInputStream() {
    if (body == null) {
      uploads.checkDeclared(getContentLengthLong());
      body = new ChargedStream();
    }
    return body;
  }

  @Override
  public long getContentLengthLong() {
    return coding == ContentCoding.IDENTITY ? super.getContentLengthLong() : -1;
  }

  @Override
  public int getContentLength() {
    return coding == ContentCoding.IDENTITY ? super.getContentLength() : -1;
  }

  @Override
  public void close() throws IOException {
    upload.close();
    if (decoded != null) {
      decoded.close();
    }
  }

  private final class ChargedStream extends ServletInputStream {
    private boolean finished;

    @Override
    public int read(byte[] buffer, int offset, int length) {
      int count;
      try {
        count = unboundedStream().read(buffer, offset, length);
      } catch (IOException e) {
        throw unreadable(e);
      }
      finished = count < 0;
      if (!finished) {
        upload.checkTime();
        upload.add(count);
      }
      return count;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public boolean isFinished() {
      return finished;
    }

    @Override
    public boolean isReady() {
      return true;
    }

    @Override
    public void setReadListener(ReadListener listener) {
      throw new IllegalStateException("bodies are read by blocking");
    }
  }
}
