package dev.ptxport.service.execution;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.Result;
import dev.ptxport.service.security.Client;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Optional;

/**
 * Ended executions, until they expire or newer ones need their room. A cache that admits by
 * frequency would drop a new result before its owner has polled for it. Not thread-safe.
 */
final class KeptResults {
  private record Kept(Client owner, Execution execution, Instant expiry, long bytes) {}

  private static final int OVERHEAD_BYTES = 1024;

  private final LinkedHashMap<String, Kept> oldestFirst = new LinkedHashMap<>();
  private final long maxBytes;
  private final Duration ttl;
  private final InstantSource clock;
  private long bytes;

  KeptResults(long maxBytes, Duration ttl, InstantSource clock) {
    this.maxBytes = maxBytes;
    this.ttl = ttl;
    this.clock = clock;
  }

  void keep(Client owner, Execution execution) {
    Result result = execution.result();
    long size =
        OVERHEAD_BYTES
            + 2L * result.stdout().length()
            + result.buffers().values().stream().mapToLong(Buffer::size).sum();
    makeRoom(size);
    oldestFirst.put(execution.id(), new Kept(owner, execution, clock.instant().plus(ttl), size));
    bytes += size;
  }

  Optional<Execution> find(String id, Client owner) {
    return Optional.ofNullable(oldestFirst.get(id))
        .filter(kept -> kept.owner().equals(owner) && !hasExpired(kept))
        .map(Kept::execution);
  }

  private void makeRoom(long size) {
    Iterator<Kept> kept = oldestFirst.values().iterator();
    while (kept.hasNext()) {
      Kept oldest = kept.next();
      if (bytes + size <= maxBytes && !hasExpired(oldest)) {
        return;
      }
      kept.remove();
      bytes -= oldest.bytes();
    }
  }

  private boolean hasExpired(Kept kept) {
    return !clock.instant().isBefore(kept.expiry());
  }
}
