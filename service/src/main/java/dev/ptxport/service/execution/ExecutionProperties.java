package dev.ptxport.service.execution;

import dev.ptxport.runner.sandbox.SandboxSettings;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * Where kernels run, and their bounds. API nodes and workers read the same settings.
 *
 * @param concurrency the jobs that one node runs at once on each device
 * @param maxOutput the buffers that one execution returns
 * @param queueLength the unfinished executions of each device
 * @param pendingPerClient the unfinished executions of each client
 * @param maxWait how long a request waits before it is answered with a place to poll
 * @param lease how long a worker may be silent before its jobs go to another
 * @param maxAttempts how many workers a job may outlive before it fails
 * @param abandonAfter how long a job stays queued for a device whose workers have all gone
 */
@ConfigurationProperties("ptxport.execution")
public record ExecutionProperties(
    @DefaultValue("off") Mode mode,
    @DefaultValue("60s") Duration timeout,
    @DefaultValue("4GB") DataSize memory,
    @DefaultValue("256MB") DataSize maxOutput,
    @DefaultValue("1") int concurrency,
    @DefaultValue("2") int spares,
    @DefaultValue("false") boolean shareProc,
    @DefaultValue("256") int queueLength,
    @DefaultValue("64") int pendingPerClient,
    @DefaultValue("4m") Duration maxWait,
    @DefaultValue("10m") Duration resultTtl,
    @DefaultValue("15s") Duration lease,
    @DefaultValue("3") int maxAttempts,
    @DefaultValue("10m") Duration abandonAfter) {

  public ExecutionProperties {
    Assert.isTrue(concurrency > 0, "concurrency must be at least 1");
    Assert.isTrue(maxAttempts > 0, "max-attempts must be at least 1");
    Assert.isTrue(spares >= 0, "spares cannot be negative");
  }

  public enum Mode {
    OFF,
    LOCAL,
    QUEUE
  }

  SandboxSettings sandbox() {
    return new SandboxSettings(timeout, memory.toBytes(), spares, shareProc, System.getenv());
  }
}
