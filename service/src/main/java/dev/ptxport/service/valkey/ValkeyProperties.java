package dev.ptxport.service.valkey;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.RedisURI;
import java.io.File;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.util.StringUtils;

/**
 * How to reach Valkey.
 *
 * @param url as {@code redis://user:password@host:port/database}, or {@code rediss://} for TLS
 * @param password replaces the URL's, so that it can come from a secret and needs no escaping
 * @param caFile the PEM certificates that TLS trusts, in place of the JVM's
 */
@ConfigurationProperties("ptxport.valkey")
record ValkeyProperties(@Nullable String url, @Nullable String password, @Nullable File caFile) {

  RedisURI uri() {
    URI parsed;
    RedisURI uri;
    try {
      parsed = URI.create(requireNonNull(url).replaceFirst("^valkey", "redis"));
      uri = RedisURI.create(parsed);
    } catch (IllegalArgumentException _) {
      // Neither the URL nor the cause is shown, since they may hold a password.
      throw new InvalidConfigurationPropertyValueException(
          "ptxport.valkey.url", null, "It must look like redis://host:6379, or rediss:// for TLS.");
    }
    if (StringUtils.hasLength(password)) {
      String user = requireNonNullElse(parsed.getUserInfo(), "").split(":", 2)[0];
      uri.setAuthentication(user.isEmpty() ? "default" : user, password);
    }
    return uri;
  }
}
