package dev.ptxport.service.web;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Bounds the memory that request bodies take: each one alone, and all of them together. */
@Component
public final class Uploads {
  /*
   * A body is charged as its bytes arrive and not for the length that it declares, so a stalled
   * client holds only what it has sent. The charge lasts until the request is answered, and so
   * also bounds the sources that wait for the pool.
   */

  private static final int HEAP_SHARE = 8;

  private final Semaphore freeBytes;
  private final int maxSize;
  private final Duration timeout;
  private final String tooLarge;

  Uploads(RequestProperties properties, MeterRegistry meters) {
    long wanted =
        properties.bytesInFlight() == null
            ? Runtime.getRuntime().maxMemory() / HEAP_SHARE
            : properties.bytesInFlight().toBytes();
    int capacity = Math.clamp(wanted, 1, Integer.MAX_VALUE);
    long allowed = properties.maxSize().toBytes();
    freeBytes = new Semaphore(capacity);
    maxSize = (int) Math.min(allowed, capacity);
    timeout = properties.uploadTimeout();
    tooLarge =
        "the input is larger than the limit of %d bytes, which %s sets"
            .formatted(
                maxSize,
                allowed <= capacity
                    ? "ptxport.requests.max-size"
                    : "the heap size or ptxport.requests.bytes-in-flight");
    Gauge.builder("ptxport.uploads.held", () -> capacity - freeBytes.availablePermits())
        .baseUnit("bytes")
        .register(meters);
    Gauge.builder("ptxport.uploads.capacity", () -> capacity).baseUnit("bytes").register(meters);
  }

  /** Starts an upload that is refused when the node has no room. */
  public Upload open() {
    return new Upload(Duration.ZERO);
  }

  /** Starts an upload that waits for room, and so slows its sender down. */
  public Upload openPatiently() {
    return new Upload(timeout);
  }

  /** Refuses, before any of it is sent, a body that cannot be taken. */
  void checkDeclared(long length) {
    if (length > maxSize) {
      throw tooLarge();
    }
    if (length > freeBytes.availablePermits()) {
      throw full();
    }
  }

  private Problem tooLarge() {
    return new Problem(HttpStatus.CONTENT_TOO_LARGE, tooLarge);
  }

  private static Problem full() {
    return Problem.busy("this node holds as much input as it can; try again shortly");
  }

  /** The bytes that one body holds, until it is closed. One thread uses it at a time. */
  public final class Upload implements AutoCloseable {
    private final long startedAt = System.nanoTime();
    private final Duration patience;
    private int held;

    private Upload(Duration patience) {
      this.patience = patience;
    }

    /** Charges more bytes, or throws the 413 or 503 that says why not. */
    public void add(int bytes) {
      if (bytes > maxSize - held) {
        throw tooLarge();
      }
      try {
        if (!freeBytes.tryAcquire(bytes, patience.toNanos(), NANOSECONDS)) {
          throw full();
        }
      } catch (InterruptedException e) {
        throw Problem.interrupted();
      }
      held += bytes;
    }

    /** Throws a 408 once the body has taken too long to arrive. */
    public void checkTime() {
      if (System.nanoTime() - startedAt > timeout.toNanos()) {
        throw new Problem(
            HttpStatus.REQUEST_TIMEOUT,
            "the input did not arrive within %d s".formatted(timeout.toSeconds()));
      }
    }

    @Override
    public void close() {
      freeBytes.release(held);
      held = 0;
    }
  }
}
