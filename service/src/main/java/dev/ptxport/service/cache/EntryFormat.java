package dev.ptxport.service.cache;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.luben.zstd.Zstd;
import dev.ptxport.service.hash.Sha256;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * An artifact as stores hold it: a CRC-32C, the length of the first zstd frame, the binary's frame
 * and the description's. The checksum also covers the key, so a misplaced entry is a damaged one.
 */
final class EntryFormat {
  /** Part of every entry's name, so that builds with different formats never meet. */
  static final String NAME = "v1";

  private static final int HEADER_BYTES = 2 * Integer.BYTES;
  private static final int LEVEL = 1;

  private EntryFormat() {}

  static byte[] encode(Artifact artifact) {
    byte[] spirv = Zstd.compress(artifact.spirv(), LEVEL);
    byte[] description = Zstd.compress(artifact.description(), LEVEL);
    ByteBuffer entry = ByteBuffer.allocate(HEADER_BYTES + spirv.length + description.length);
    entry.putInt(0).putInt(spirv.length).put(spirv).put(description);
    return entry.putInt(0, checksum(artifact.key(), entry.array())).array();
  }

  /** Returns null if the entry is damaged. */
  static @Nullable Artifact decode(Sha256 key, byte[] entry) {
    ByteBuffer header = ByteBuffer.wrap(entry);
    if (entry.length < HEADER_BYTES || header.getInt() != checksum(key, entry)) {
      return null;
    }
    int split = HEADER_BYTES + header.getInt();
    return new Artifact(
        key,
        Zstd.decompress(Arrays.copyOfRange(entry, HEADER_BYTES, split)),
        Zstd.decompress(Arrays.copyOfRange(entry, split, entry.length)));
  }

  private static int checksum(Sha256 key, byte[] entry) {
    var crc = new CRC32C();
    crc.update(key.hex().getBytes(US_ASCII));
    crc.update(entry, Integer.BYTES, entry.length - Integer.BYTES);
    return (int) crc.getValue();
  }
}
