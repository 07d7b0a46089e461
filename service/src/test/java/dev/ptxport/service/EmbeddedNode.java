package dev.ptxport.service;

import dev.ptxport.service.testing.Api;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** The whole service in the test's own JVM, on a free loopback port. */
public final class EmbeddedNode implements AutoCloseable {
  private final ConfigurableApplicationContext context;

  /** Each setting is {@code name=value}. Unless they say otherwise, only memory caches. */
  public EmbeddedNode(String... settings) {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("server.port", "0");
    all.put("ptxport.cache.directory", "");
    all.put("ptxport.compile.warm-up", "0s");
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      all.put(parts[0], parts[1]);
    }
    context =
        SpringApplication.run(
            PtxportApplication.class,
            all.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new));
  }

  public Api api() {
    return new Api(context.getEnvironment().getRequiredProperty("local.server.port", int.class));
  }

  @Override
  public void close() {
    context.close();
  }
}
