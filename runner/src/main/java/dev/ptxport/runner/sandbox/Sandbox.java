package dev.ptxport.runner.sandbox;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Starts programs inside bubblewrap. A program there has no network, no inherited environment and
 * no capabilities. It sees the system's code and what its caller names, read-only, the GPUs' device
 * files, and a small {@code /tmp} of its own. It ends when this process does.
 */
public final class Sandbox {
  /** The program's descriptor for the process's output; its own 1 and 2 go to the error stream. */
  public static final int OUTPUT_DESCRIPTOR = 3;

  private static final String NOBODY = "65534";
  private static final long TMP_BYTES = 256 << 20;

  /** Thread stacks and arenas count against the data limit, though they are barely touched. */
  private static final long UNTOUCHED_BYTES =
      (1L << 30) + Runtime.getRuntime().availableProcessors() * (96L << 20);

  private static final List<String> SYSTEM =
      List.of(
          "/usr/bin",
          "/usr/lib",
          "/usr/lib64",
          "/usr/libexec",
          "/usr/local/lib",
          "/bin",
          "/lib",
          "/lib64",
          "/etc/alternatives",
          "/etc/ld.so.cache",
          "/sys/devices/system/cpu",
          "/sys/devices/system/node");
  private static final List<String> GPU_FILES = List.of("/dev/dri", "/dev/kfd", "/dev/dxg");
  private static final List<String> GPU_DESCRIPTIONS =
      List.of("/sys/devices", "/sys/dev/char", "/sys/class/drm", "/sys/class/kfd", "/sys/bus/pci");

  /**
   * Java passes on only three descriptors and sets no limits, so a shell does both. A signal to the
   * whole process group must not end a job that a graceful shutdown waits for.
   */
  private static final String LAUNCH =
      """
      trap '' INT TERM
      echo 1000 >/proc/self/oom_score_adj
      ulimit -c 0; ulimit -n 1024; ulimit -d "$1"
      exec 4<"$2"; rm "$2"; shift 2
      exec "$@" 3>&1 1>&2
      """;

  /** Linux tells a child of its parent's death when the thread that started it ends. */
  private static final ExecutorService LAUNCHER =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("sandbox-launcher").factory());

  private final SandboxSettings settings;
  private final Path bubblewrap;

  public Sandbox(SandboxSettings settings) {
    this.settings = settings;
    this.bubblewrap =
        settings.searchPath("PATH").stream()
            .map(folder -> folder.resolve("bwrap"))
            .filter(Files::isExecutable)
            .findFirst()
            .orElseThrow(() ->
                new SandboxException(
                    "kernels run only inside bubblewrap, and there is no `bwrap` on the PATH;"
                        + " install the package bubblewrap, 0.8 or newer"));
  }

  /** Starts {@code command}, which sees those of {@code visible} that exist. */
  public Process start(
      List<String> command, Collection<Path> visible, Map<String, String> environment)
      throws IOException {
    Path filter =
        Files.write(Files.createTempFile("ptxport-seccomp", null), SyscallFilter.program());
    String dataKibibytes = Long.toString((settings.memoryBytes() + UNTOUCHED_BYTES) >> 10);
    var line =
        new ArrayList<>(
            List.of("/bin/sh", "-c", LAUNCH, "sandbox", dataKibibytes, filter.toString()));
    line.add(bubblewrap.toString());
    line.addAll(isolation());
    line.addAll(fileSystem(visible));
    environment.forEach((name, value) -> line.addAll(List.of("--setenv", name, value)));
    line.add("--");
    line.addAll(command);

    // The program can read bubblewrap's own environment through /proc.
    ProcessBuilder builder = new ProcessBuilder(line).directory(new File("/"));
    builder.environment().clear();
    try {
      return CompletableFuture.supplyAsync(() -> launch(builder), LAUNCHER).join();
    } catch (CompletionException e) {
      Files.delete(filter);
      throw new IOException("cannot start the sandbox", e.getCause());
    }
  }

  private static Process launch(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> isolation() {
    return List.of(
        "--unshare-all",
        "--unshare-user",
        "--uid",
        NOBODY,
        "--gid",
        NOBODY,
        "--hostname",
        "sandbox",
        "--cap-drop",
        "ALL",
        "--new-session",
        "--die-with-parent",
        "--clearenv",
        "--seccomp",
        "4");
  }

  private List<String> fileSystem(Collection<Path> visible) {
    var mounts =
        new ArrayList<>(
            List.of("--size", Long.toString(TMP_BYTES), "--tmpfs", "/tmp", "--dev", "/dev"));
    mounts.addAll(
        settings.shareProc() ? List.of("--ro-bind", "/proc", "/proc") : List.of("--proc", "/proc"));
    var readOnly = new LinkedHashSet<>(SYSTEM);
    for (String gpu : GPU_FILES) {
      if (Files.exists(Path.of(gpu))) {
        mounts.addAll(List.of("--dev-bind", gpu, gpu));
        readOnly.addAll(GPU_DESCRIPTIONS);
      }
    }
    visible.forEach(path -> readOnly.add(path.toString()));
    readOnly.forEach(path -> mounts.addAll(List.of("--ro-bind-try", path, path)));
    mounts.addAll(List.of("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"));
    return mounts;
  }
}
