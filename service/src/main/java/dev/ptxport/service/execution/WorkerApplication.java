package dev.ptxport.service.execution;

import static java.util.Objects.requireNonNull;

import dev.ptxport.runner.sandbox.SandboxedRunner;
import io.lettuce.core.RedisClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;

/** What {@code ptxport worker} starts. It is no component, so the service's scan passes it over. */
@ComponentScan("dev.ptxport.service.valkey")
@EnableConfigurationProperties({ExecutionProperties.class, WorkerProbes.Properties.class})
public final class WorkerApplication {
  WorkerApplication() {}

  public static SpringApplication create() {
    var application = new SpringApplication(WorkerApplication.class);
    application.setWebApplicationType(WebApplicationType.NONE);
    return application;
  }

  @Bean
  PrometheusMeterRegistry meterRegistry() {
    return new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  }

  @Bean
  SandboxedRunner runner(ExecutionProperties properties) throws IOException, InterruptedException {
    return ExecutionConfiguration.openRunner(properties);
  }

  @Bean
  Worker worker(
      ExecutionProperties properties,
      ObjectProvider<RedisClient> valkey,
      SandboxedRunner runner,
      MeterRegistry registry) {
    return new Worker(
        properties,
        ExecutionConfiguration.requireValkey(valkey),
        runner,
        new ExecutionMeters(registry));
  }

  @Bean
  @ConditionalOnProperty("ptxport.worker.port")
  WorkerProbes probes(
      WorkerProbes.Properties properties, Worker worker, PrometheusMeterRegistry registry)
      throws IOException {
    var address = new InetSocketAddress(properties.address(), requireNonNull(properties.port()));
    return new WorkerProbes(address, worker, registry);
  }
}
