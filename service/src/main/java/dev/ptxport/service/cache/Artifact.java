package dev.ptxport.service.cache;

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
