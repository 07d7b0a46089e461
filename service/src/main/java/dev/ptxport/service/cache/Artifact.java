package dev.ptxport.service.cache;

import dev.ptxport.service.hash.Sha256;

/**
 * A successful translation, ready to send. Its arrays are shared, and never changed.
 *
 * @param description a JSON object with the reflection and the warnings
 */
@SuppressWarnings("ArrayRecordComponent")
public record Artifact(Sha256 key, byte[] spirv, byte[] description) {
  int size() {
    return spirv.length + description.length;
  }
}
