package dev.ptxport.service.cache;

import dev.ptxport.service.hash.Sha256;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A tier below memory. It holds opaque entries, and may lose them or fail at any time. */
interface Store {
  Tier tier();

  /** Returns null if there is no such entry. */
  byte @Nullable [] read(Sha256 key) throws IOException;

  /** Readers see the whole entry or none of it. */
  void write(Sha256 key, byte[] entry) throws IOException;

  void purge() throws IOException;

  /** Returns null if this node cannot tell, as for a store that the fleet shares. */
  @Nullable Usage usage();

  record Usage(long entries, long bytes, long maxBytes) {}
}
