package dev.ptxport.containers;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.ptxport.containers.ContainerException.Reason;
import java.lang.foreign.MemorySegment;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/**
 * One entry of a fat binary: PTX or machine code for one architecture.
 *
 * <p>NVIDIA does not publish the layout. These are the header's fields as nvcc writes them:
 *
 * <pre>
 *  0  u16 kind              16  u32 compressed size    40  u64 flags
 *  4  u32 header size       28  u32 architecture       56  u64 uncompressed size
 *  8  u64 padded data size
 * </pre>
 *
 * @param storedBytes the header and the padded data together
 * @param size the data's size once decompressed
 */
record Image(int kind, long number, long flags, Bytes data, long size, long storedBytes) {
  private static final int PTX = 1;
  private static final int CUBIN = 2;
  private static final int SHORTEST_HEADER = 48;
  private static final int LARGEST_STUB = 16 << 10;

  private static final long LEGACY_COMPRESSION = 0x1000;
  private static final long LZ4 = 0x2000;
  private static final long ZSTD = 0x8000;
  private static final long ARCHITECTURE_SPECIFIC = 0x10_0000;
  private static final long FAMILY_SPECIFIC = 0x20_0000;

  static Image read(Bytes entry) throws ContainerException {
    Bytes header = entry.slice(0, entry.u32(4));
    if (header.size() < SHORTEST_HEADER) {
      throw ContainerException.damaged("an image has no valid header");
    }
    Bytes padded = entry.slice(header.size(), header.u64(8));
    long flags = header.u64(40);
    boolean compressed = (flags & (LZ4 | ZSTD)) != 0;
    long size = compressed ? header.u64(56) : padded.size();
    if (size < 0) {
      throw ContainerException.damaged("an image has no valid size");
    }
    Bytes data = compressed ? padded.slice(0, header.u32(16)) : padded;
    return new Image(
        header.u16(0), header.u32(28), flags, data, size, header.size() + padded.size());
  }

  boolean isPtx() {
    return kind == PTX;
  }

  /**
   * Whether the code also runs on later architectures, unlike {@code sm_90a} or {@code sm_100f}.
   */
  boolean isForwardCompatible() {
    return (flags & (ARCHITECTURE_SPECIFIC | FAMILY_SPECIFIC)) == 0;
  }

  String architecture() {
    String suffix = isForwardCompatible() ? "" : (flags & FAMILY_SPECIFIC) != 0 ? "f" : "a";
    return "sm_" + number + suffix;
  }

  boolean holdsCode() throws ContainerException {
    if (kind != CUBIN || size > LARGEST_STUB) {
      return true;
    }
    var cubin = new Bytes(MemorySegment.ofArray(decode(LARGEST_STUB)));
    return !Elf.sections(cubin, ".text.").isEmpty();
  }

  byte[] decode(int maxBytes) throws ContainerException {
    if (Math.max(size, data.size()) > maxBytes) {
      throw new ContainerException(
          Reason.TOO_LARGE,
          "the embedded PTX takes "
              + Math.max(size, data.size())
              + " bytes, and the limit is "
              + maxBytes);
    }
    if ((flags & (LZ4 | ZSTD)) != 0) {
      return decompress(data.toArray());
    }
    if ((flags & LEGACY_COMPRESSION) != 0) {
      throw new ContainerException(
          Reason.MALFORMED,
          "the device code is compressed with neither LZ4 nor zstd;"
              + " build it with `-Xfatbin -compress=false`");
    }
    return data.toArray();
  }

  private byte[] decompress(byte[] packed) throws ContainerException {
    var plain = new byte[(int) size];
    long produced;
    try {
      produced =
          (flags & ZSTD) != 0
              ? Zstd.decompress(plain, packed)
              : LZ4Factory.safeInstance().safeDecompressor().decompress(packed, plain);
    } catch (ZstdException | LZ4Exception e) {
      throw ContainerException.damaged("an image does not decompress");
    }
    if (produced != size) {
      throw ContainerException.damaged("an image is not of its stated size");
    }
    return plain;
  }
}
