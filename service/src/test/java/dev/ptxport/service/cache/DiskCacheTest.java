package dev.ptxport.service.cache;

import static dev.ptxport.service.cache.Artifacts.cacheOver;
import static dev.ptxport.service.cache.Artifacts.numbered;
import static dev.ptxport.service.cache.Artifacts.tierOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
  private static final int BLOCK = 4096;

  @TempDir Path directory;
  private final Artifact artifact = numbered(0);

  @Test
  void outlivesTheProcessAndRefillsMemory() {
    restarted().put(artifact);
    ArtifactCache cache = restarted();

    assertThat(tierOf(artifact, cache)).isEqualTo(Tier.DISK);
    assertThat(tierOf(artifact, cache)).isEqualTo(Tier.MEMORY);
  }

  @Test
  void anyDamageIsAMissUntilTheNextWrite() throws IOException {
    restarted().put(artifact);
    byte[] sound = Files.readAllBytes(fileOf(artifact));
    ArtifactCache cache = restarted();

    for (int at = 0; at < sound.length; at += at < 16 ? 1 : 37) {
      byte[] flipped = sound.clone();
      flipped[at] ^= 1;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, at), new byte[at])) {
        Files.write(fileOf(artifact), damaged);
        assertThat(tierOf(artifact, cache)).isNull();
      }
    }
    cache.put(artifact);
    assertThat(tierOf(artifact, restarted())).isEqualTo(Tier.DISK);
  }

  @Test
  void anEntryUnderAnotherKeyIsAMiss() throws IOException {
    new DiskStore(directory, BLOCK).write(artifact.key(), EntryFormat.encode(numbered(1)));

    assertThat(tierOf(artifact, restarted())).isNull();
  }

  @Test
  void dropsTheLeastRecentlyUsed() throws IOException {
    var store = new DiskStore(directory, 3 * BLOCK);
    for (int i = 1; i <= 10; i++) {
      cacheOver(store).put(i == 1 ? artifact : numbered(i));
      assertThat(store.read(artifact.key())).isNotNull();
    }
    cacheOver(store).put(numbered(11, 4 * BLOCK));

    assertThat(files())
        .containsExactlyInAnyOrder(fileOf(artifact), fileOf(numbered(9)), fileOf(numbered(10)));
    assertThat(store.usage()).isEqualTo(new Store.Usage(3, 3 * BLOCK, 3 * BLOCK));
  }

  @Test
  void startsByTidyingOnlyItsOwnFiles() throws IOException {
    restarted().put(artifact);
    restarted().put(numbered(1));
    Files.setLastModifiedTime(fileOf(numbered(1)), FileTime.fromMillis(0));
    Files.createFile(fileOf(artifact).resolveSibling(artifact.key() + ".123.partial"));
    Path foreign = Files.createFile(fileOf(artifact).resolveSibling("notes.partial"));

    var smaller = new DiskStore(directory, BLOCK);
    assertThat(files()).containsExactlyInAnyOrder(fileOf(artifact), foreign);

    smaller.purge();
    assertThat(files()).containsExactly(foreign);
  }

  @Test
  void anUnwritableDiskLeavesMemory() throws IOException {
    Path obstacle = Files.createFile(directory.resolve("not-a-folder"));
    ArtifactCache cache = cacheOver(new DiskStore(obstacle, BLOCK));

    cache.put(artifact);

    assertThat(tierOf(artifact, cache)).isEqualTo(Tier.MEMORY);
    assertThat(tierOf(numbered(1), cache)).isNull();
    assertThat(cache.statistics().getLast().failures()).isPositive();
  }

  @Test
  void onlyTheOwnerCanReadEntries() throws IOException {
    restarted().put(artifact);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(fileOf(artifact))))
        .isEqualTo("rw-------");
  }

  @Test
  void memoryIsBoundedInBytes() {
    ArtifactCache cache = cacheOver();
    for (int i = 0; i < 50; i++) {
      cache.put(numbered(i, 100_000));
    }

    Store.Usage usage = cache.statistics().getFirst().usage();
    assertThat(usage.bytes()).isBetween(100_000L, usage.maxBytes());
  }

  private ArtifactCache restarted() {
    return cacheOver(new DiskStore(directory, 1 << 20));
  }

  private Path fileOf(Artifact stored) {
    String key = stored.key().hex();
    return directory.resolve(EntryFormat.NAME, key.substring(0, 2), key);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
