package dev.ptxport.runner.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.json.DeviceJson;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.wire.JobCodec;
import dev.ptxport.runner.wire.ResultCodec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One sandboxed runner. Its own thread does the exchanges in order, so that a caller can wait with
 * a deadline, and killing the process is all it takes to end any of them.
 */
final class RunnerProcess implements AutoCloseable {
  private static final int KEPT_LOG_BYTES = 2000;
  private static final int KILL_ATTEMPTS = 50;
  private static final Duration KILL_INTERVAL = Duration.ofMillis(100);
  private static final long LONGEST_DEVICE_LIST = 1 << 20;

  /** A result's room for names, timings and text, which is at worst three bytes for one. */
  private static final long RESULT_OVERHEAD = (16 << 20) + 3L * Job.PRINT_BYTES;

  private final Process process;
  private final ExecutorService exchanges =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("runner").factory());
  private final FutureTask<String> log;
  private final AtomicInteger launchesStarted = new AtomicInteger();

  RunnerProcess(Process process) {
    this.process = process;
    this.log = new FutureTask<>(this::readLog);
    Thread.ofPlatform().daemon().name("runner-log").start(log);
  }

  Future<List<Device>> devices() {
    return exchanges.submit(() -> {
      Frames.write(process.getOutputStream(), new byte[0]);
      byte[] reply = Frames.read(process.getInputStream(), LONGEST_DEVICE_LIST);
      return DeviceJson.readAll(new ByteArrayInputStream(reply));
    });
  }

  /** The future fails if the process dies or answers nonsense. */
  Future<Result> submit(Job job) {
    return exchanges.submit(() -> {
      launchesStarted.set(0);
      Frames.write(process.getOutputStream(), JobCodec.encode(job));
      while (true) {
        byte[] reply = Frames.read(process.getInputStream(), job.outputBytes() + RESULT_OVERHEAD);
        if (reply.length > 0) {
          return finalResult(reply);
        }
        launchesStarted.incrementAndGet();
      }
    });
  }

  /** How far the latest job has come, in words. */
  String activity() {
    return hasLaunched()
        ? "in launch " + launchesStarted.get()
        : "while the driver built the module";
  }

  boolean hasLaunched() {
    return launchesStarted.get() > 0;
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  /** Says how a process that has stopped answering ended, with the first things that it said. */
  String postMortem() throws InterruptedException {
    boolean ended = process.waitFor(2, TimeUnit.SECONDS);
    close();
    String ending = ended ? "exit status " + process.exitValue() : "a garbled answer";
    try {
      String said = log.get(2, TimeUnit.SECONDS).strip();
      return said.isEmpty() ? ending : ending + ": " + said;
    } catch (ExecutionException | TimeoutException e) {
      return ending;
    }
  }

  /**
   * Ends every process in the sandbox, by killing its first. Killing bubblewrap instead would leave
   * that one unreaped or, if it had only just been started, waiting for ever.
   */
  @Override
  public void close() {
    exchanges.shutdown();
    try {
      for (int i = 0; i < KILL_ATTEMPTS && process.isAlive(); i++) {
        process.children().forEach(ProcessHandle::destroyForcibly);
        process.waitFor(KILL_INTERVAL);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    // Through the handle, since the Process would first wait for a blocked write to its input.
    process.toHandle().destroyForcibly();
  }

  private static Result finalResult(byte[] reply) throws IOException {
    Result result = ResultCodec.decode(reply);
    if (!result.status().isFinal()) {
      throw new IOException("a result that is " + result.status());
    }
    return result;
  }

  private String readLog() throws IOException {
    try (InputStream errors = process.getErrorStream()) {
      byte[] kept = errors.readNBytes(KEPT_LOG_BYTES);
      errors.transferTo(OutputStream.nullOutputStream());
      return new String(kept, UTF_8);
    }
  }
}
