package dev.ptxport.runner.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Workload;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The unused processes of one runtime. Each has loaded its driver and built a small module, which
 * is most of what an execution would otherwise wait for.
 *
 * <p>There is one at first, and one more, up to the limit, each time that a caller has to wait. A
 * used one is replaced only when its job has ended, so that it does not disturb the kernel's
 * timing.
 */
final class Spares implements AutoCloseable {
  /** A process that takes a job at once when {@code ready} is done. */
  record Spare(RunnerProcess process, Future<?> ready) {}

  private static final byte[] WARM_UP_PTX =
      """
      .version 8.0
      .target sm_70
      .address_size 64
      .entry warm(.param .u64 out) {
        .reg .u32 %r;
        .reg .u64 %rd;
        ld.param.u64 %rd, [out];
        mov.u32 %r, %tid.x;
        st.global.u32 [%rd], %r;
        ret;
      }
      """
          .getBytes(UTF_8);

  private final RunnerCommand command;
  private final Deque<Spare> idle = new ArrayDeque<>();
  private final ClassArchive classes = new ClassArchive();
  private final Device device;
  private @Nullable Job warmUp;
  private int wanted;
  private boolean closed;

  /** Adopts {@code first}, the process that found {@code device}. */
  Spares(RunnerCommand command, RunnerProcess first, Device device) {
    this.command = command;
    this.device = device;
    this.wanted = Math.min(1, command.settings().spares());
    idle.add(prepare(first));
  }

  synchronized Spare take() throws IOException {
    while (!idle.isEmpty() && !idle.getFirst().process().handle().isAlive()) {
      idle.removeFirst().process().close();
    }
    if (idle.isEmpty() || !idle.getFirst().ready().isDone()) {
      wanted = Math.min(wanted + 1, command.settings().spares());
    }
    return idle.isEmpty() ? prepare(command.start(classes.file())) : idle.removeFirst();
  }

  /** May take seconds. A node that has run nothing does not pay for the class archive. */
  void replace(RunnerProcess used) {
    used.close();
    startSpares();
    if (command.settings().spares() > 0) {
      classes.recordOnce(command, warmUp());
    }
  }

  private synchronized void startSpares() {
    try {
      while (!closed && idle.size() < wanted) {
        idle.add(prepare(command.start(classes.file())));
      }
    } catch (IOException e) {
      // The next caller tries again, and hears of the failure.
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    classes.close();
    idle.forEach(spare -> spare.process().close());
    idle.clear();
  }

  private Spare prepare(RunnerProcess process) {
    if (wanted == 0) {
      return new Spare(process, CompletableFuture.completedFuture(process));
    }
    return new Spare(process, process.submit(warmUp()));
  }

  private synchronized Job warmUp() {
    if (warmUp == null) {
      var launch =
          new Launch("warm", Dim3.of(1), Dim3.of(1), 0, List.of(Argument.address("out", 0)));
      var workload = Workload.of(Map.of("out", Buffer.zeroed(ElementType.U32, 1)), launch);
      warmUp =
          Planner.uncached(new Request(WARM_UP_PTX, Map.of(), null, workload))
              .plan(List.of(device))
              .job();
    }
    return warmUp;
  }
}
