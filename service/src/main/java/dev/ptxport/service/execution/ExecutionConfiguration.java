package dev.ptxport.service.execution;

import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.sandbox.SandboxException;
import dev.ptxport.runner.sandbox.SandboxedRunner;
import io.lettuce.core.RedisClient;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class ExecutionConfiguration {
  private static final Logger log = LoggerFactory.getLogger(ExecutionConfiguration.class);

  @Bean
  Executions executions(
      ExecutionProperties properties, ObjectProvider<RedisClient> valkey, MeterRegistry registry)
      throws IOException, InterruptedException {
    return switch (properties.mode()) {
      case OFF -> new NoExecutions();
      case LOCAL ->
          new LocalExecutions(properties, openRunner(properties), new ExecutionMeters(registry));
      case QUEUE ->
          new QueuedExecutions(properties, requireValkey(valkey), new ExecutionMeters(registry));
    };
  }

  static SandboxedRunner openRunner(ExecutionProperties properties)
      throws IOException, InterruptedException {
    try {
      SandboxedRunner runner = SandboxedRunner.open(properties.sandbox());
      runner.unusableRuntimes().forEach(reason -> log.warn("Skipping the runtime {}", reason));
      for (Device device : runner.devices()) {
        log.info("Device {} is {} on {}", device.id(), device.name(), device.platform());
      }
      return runner;
    } catch (SandboxException e) {
      throw cannotStart(String.valueOf(e.getMessage()));
    }
  }

  static RedisClient requireValkey(ObjectProvider<RedisClient> valkey) {
    return valkey.getIfAvailable(() -> {
      throw cannotStart("the execution queue is in Valkey; set PTXPORT_VALKEY_URL");
    });
  }

  private static RuntimeException cannotStart(String reason) {
    return new FailureAnalyzedException(reason, "docs/executions.md says what executions need.");
  }
}
