package dev.ptxport.service.valkey;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Offers a {@link RedisClient} when {@code ptxport.valkey.url} is set. Each feature opens its own
 * connections from it. They reconnect by themselves and, until then, fail commands at once.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression("!environment.getProperty('ptxport.valkey.url', '').isEmpty()")
class ValkeyConfiguration {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration LONGEST_RECONNECT_DELAY = Duration.ofSeconds(2);

  @Bean(destroyMethod = "shutdown")
  ClientResources valkeyResources() {
    return ClientResources.builder()
        .reconnectDelay(
            Delay.exponential(Duration.ZERO, LONGEST_RECONNECT_DELAY, 2, TimeUnit.MILLISECONDS))
        .build();
  }

  @Bean(destroyMethod = "shutdown")
  RedisClient valkey(ClientResources resources, @Value("${ptxport.valkey.url}") String url) {
    RedisClient client = RedisClient.create(resources, RedisURI.create(url));
    client.setOptions(
        ClientOptions.builder()
            .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
            .socketOptions(
                SocketOptions.builder().connectTimeout(CONNECT_TIMEOUT).keepAlive(true).build())
            .build());
    return client;
  }
}
