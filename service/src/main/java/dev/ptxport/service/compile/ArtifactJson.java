package dev.ptxport.service.compile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ptxport.service.cache.Artifact;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;

/** Writes an artifact as a JSON object, by splicing its stored description and not parsing it. */
final class ArtifactJson {
  /** A multiple of three, so that no piece but the last is padded. */
  private static final int PIECE_BYTES = 48 << 10;

  private ArtifactJson() {}

  static long length(Artifact artifact) {
    long base64 = 4L * Math.ceilDiv(artifact.spirv().length, 3);
    return opening(artifact).length + base64 + 1 + artifact.description().length;
  }

  static void write(Artifact artifact, OutputStream out) throws IOException {
    out.write(opening(artifact));
    byte[] spirv = artifact.spirv();
    for (int from = 0; from < spirv.length; from += PIECE_BYTES) {
      byte[] piece = Arrays.copyOfRange(spirv, from, Math.min(spirv.length, from + PIECE_BYTES));
      out.write(Base64.getEncoder().encode(piece));
    }
    out.write('"');
    out.write(',');
    out.write(artifact.description(), 1, artifact.description().length - 1);
  }

  private static byte[] opening(Artifact artifact) {
    return ("{\"key\":\"" + artifact.key() + "\",\"spirv\":\"").getBytes(US_ASCII);
  }
}
