package dev.ptxport.service.cache;

import io.lettuce.core.RedisClient;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class CacheConfiguration {
  @Bean
  ArtifactCache artifactCache(
      CacheProperties properties, ObjectProvider<RedisClient> valkey, MeterRegistry meters) {
    List<Store> stores = new ArrayList<>();
    long diskBytes = properties.diskSize().toBytes();
    if (diskBytes > 0 && !properties.directory().isEmpty()) {
      stores.add(new DiskStore(Path.of(properties.directory()), diskBytes));
    }
    valkey.ifAvailable(client ->
        stores.add(new ValkeyStore(client, properties.valkeyTimeout(), properties.valkeyTtl())));
    return new ArtifactCache(properties.memoryBytes(), stores, meters);
  }
}
