package dev.ptxport.service.valkey;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.util.StringUtils;

/**
 * Offers a {@link RedisClient} when {@code ptxport.valkey.url} is set. Each feature opens its own
 * connections from it. They reconnect by themselves and, until then, fail commands at once.
 */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ValkeyProperties.class)
@Conditional(ValkeyConfiguration.UrlIsSet.class)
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
  RedisClient valkey(ClientResources resources, ValkeyProperties properties) {
    SslOptions.Builder tls = SslOptions.builder();
    if (properties.caFile() != null) {
      tls.trustManager(properties.caFile());
    }
    RedisClient client = RedisClient.create(resources, properties.uri());
    client.setOptions(
        ClientOptions.builder()
            .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
            .socketOptions(
                SocketOptions.builder().connectTimeout(CONNECT_TIMEOUT).keepAlive(true).build())
            .sslOptions(tls.build())
            .build());
    return client;
  }

  /** An empty URL counts as none, which lets a template leave the variable blank. */
  static final class UrlIsSet implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return StringUtils.hasText(context.getEnvironment().getProperty("ptxport.valkey.url"));
    }
  }
}
