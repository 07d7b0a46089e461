package dev.ptxport.runner.sandbox;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.wire.JobCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The runner's classes, as the JVM has parsed and linked them, which spares each new process about
 * a quarter of its start-up. It is made anew for each node, so it is never stale. Until it exists,
 * or if it cannot, runners simply start without it.
 */
final class ClassArchive implements AutoCloseable {
  private boolean wanted;
  private boolean closed;
  private @Nullable Path file;

  synchronized Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** On the first call, has a runner do {@code job} and takes its classes. */
  void recordOnce(RunnerCommand command, Job job) {
    synchronized (this) {
      if (wanted || closed) {
        return;
      }
      wanted = true;
    }
    try {
      Process recorder = command.startRecording();
      try (OutputStream jobs = recorder.getOutputStream()) {
        Frames.write(jobs, JobCodec.encode(job));
      }
      keep(recorder.getInputStream().readAllBytes());
    } catch (IOException e) {
      // Runners start a little more slowly.
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    file().ifPresent(path -> path.toFile().delete());
  }

  private synchronized void keep(byte[] archive) throws IOException {
    if (archive.length > 0 && !closed) {
      file = Files.write(Files.createTempFile("ptxport-runner", ".jsa"), archive);
    }
  }
}
