package dev.ptxport.service.cache;

import static java.util.Objects.requireNonNull;

import dev.ptxport.service.hash.Sha256;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One file for each entry, bounded in bytes by dropping the least recently used. */
final class DiskStore implements Store {
  /*
   * An entry is written under a temporary name and renamed into place. Nothing is synced: what a
   * power cut tears fails its checksum. The order of use outlives the process as modification
   * times. Only files named as this class names them are ever deleted.
   */

  private static final Logger log = LoggerFactory.getLogger(DiskStore.class);
  private static final int BLOCK_BYTES = 4096;
  private static final Pattern PARTIAL_FILE = Pattern.compile("[0-9a-f]{64}\\.\\d+\\.partial");
  private static final FileAttribute<?> OWNER_ONLY =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

  private final Path root;
  private final long maxBytes;
  private final LinkedHashMap<Sha256, Long> sizesByAge = new LinkedHashMap<>();
  private long bytes;

  DiskStore(Path directory, long maxBytes) {
    this.root = directory.resolve(EntryFormat.NAME);
    this.maxBytes = maxBytes;
    try {
      for (Found found : scan()) {
        markUsed(found.key(), found.attributes().size());
      }
    } catch (IOException e) {
      log.warn("Cannot tidy the cache in {}: {}", root, e.toString());
    }
  }

  @Override
  public Tier tier() {
    return Tier.DISK;
  }

  @Override
  public byte @Nullable [] read(Sha256 key) throws IOException {
    Path file = fileOf(key);
    try {
      byte[] entry = Files.readAllBytes(file);
      // This form reports failure by its result, which a read-only disk may ignore.
      var _ = file.toFile().setLastModified(System.currentTimeMillis());
      markUsed(key, entry.length);
      return entry;
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  @Override
  public void write(Sha256 key, byte[] entry) throws IOException {
    if (onDisk(entry.length) > maxBytes) {
      return;
    }
    Path file = fileOf(key);
    Path folder = requireNonNull(file.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder, OWNER_ONLY);
    }
    Path partial = Files.createTempFile(folder, key + ".", ".partial");
    try {
      Files.write(partial, entry);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(partial);
      throw e;
    }
    markUsed(key, entry.length);
  }

  @Override
  public void purge() throws IOException {
    synchronized (this) {
      sizesByAge.clear();
      bytes = 0;
    }
    for (Found found : scan()) {
      Files.deleteIfExists(fileOf(found.key()));
    }
  }

  @Override
  public synchronized Usage usage() {
    return new Usage(sizesByAge.size(), bytes, maxBytes);
  }

  private void markUsed(Sha256 key, long length) throws IOException {
    List<Sha256> evicted = new ArrayList<>();
    synchronized (this) {
      Long before = sizesByAge.putLast(key, onDisk(length));
      bytes += onDisk(length) - (before == null ? 0 : before);
      while (bytes > maxBytes) {
        Map.Entry<Sha256, Long> oldest = sizesByAge.pollFirstEntry();
        bytes -= oldest.getValue();
        evicted.add(oldest.getKey());
      }
    }
    for (Sha256 old : evicted) {
      Files.deleteIfExists(fileOf(old));
    }
  }

  private record Found(Sha256 key, BasicFileAttributes attributes) {}

  /** Lists the entries, oldest first, and deletes what a killed process left half written. */
  private List<Found> scan() throws IOException {
    List<Found> found = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            String name = String.valueOf(file.getFileName());
            if (Sha256.isDigest(name)) {
              found.add(new Found(new Sha256(name), attributes));
            } else if (PARTIAL_FILE.matcher(name).matches()) {
              Files.deleteIfExists(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }
        });
    found.sort(Comparator.comparing(entry -> entry.attributes().lastModifiedTime()));
    return found;
  }

  private Path fileOf(Sha256 key) {
    return root.resolve(key.hex().substring(0, 2), key.hex());
  }

  private static long onDisk(long length) {
    return Math.ceilDiv(length, BLOCK_BYTES) * BLOCK_BYTES;
  }
}
