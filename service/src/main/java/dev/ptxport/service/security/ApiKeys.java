package dev.ptxport.service.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ptxport.service.hash.Sha256;
import java.security.SecureRandom;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;

/**
 * The clients that this node knows. It holds only hashes; a key is long and random, so unlike a
 * password it needs no slow hash.
 */
public final class ApiKeys {
  private static final int KEY_BYTES = 32;

  private final Map<Sha256, Caller> byHash = new ConcurrentHashMap<>();
  private final Caller anonymous;

  ApiKeys(SecurityProperties properties, boolean onLoopback) {
    if (properties.unconfigured() && !onLoopback) {
      throw new InvalidConfigurationPropertyValueException(
          "ptxport.security.anonymous-scopes",
          null,
          "This node would listen beyond loopback with no API keys. Add a key"
              + " (PTXPORT_SECURITY_KEYS_<NAME>_SHA256 and _SCOPES), or name what anyone may do"
              + " (PTXPORT_SECURITY_ANONYMOUS_SCOPES=read,compile).");
    }
    Set<Scope> anonymousScopes =
        properties.unconfigured()
            ? EnumSet.allOf(Scope.class)
            : requireNonNullElse(properties.anonymousScopes(), Set.of());
    anonymous = new Caller(Client.ANONYMOUS, anonymousScopes, null);
    properties.keys().forEach((name, key) -> add(name, key, properties));
  }

  /** Lets this node call itself, with a key that works only until {@code calls} returns. */
  public void withTemporaryKey(String name, Set<Scope> scopes, Consumer<String> calls) {
    byte[] random = new byte[KEY_BYTES];
    new SecureRandom().nextBytes(random);
    String key = HexFormat.of().formatHex(random);
    byHash.put(hash(key), new Caller(new Client(name), scopes, new Quota(1_000_000, 1_000)));
    try {
      calls.accept(key);
    } finally {
      byHash.remove(hash(key));
    }
  }

  Caller anonymous() {
    return anonymous;
  }

  /** Returns null if the key is unknown. */
  @Nullable Caller find(String key) {
    return byHash.get(hash(key));
  }

  private void add(String name, SecurityProperties.Key key, SecurityProperties general) {
    var client = new Client(name);
    if (client.equals(Client.ANONYMOUS)) {
      throw invalid(name, "That name is kept for clients without a key.");
    }
    if (!Sha256.isDigest(key.sha256())) {
      throw invalid(name, "`sha256` must be the key's SHA-256, in 64 hexadecimal digits.");
    }
    if (key.scopes().isEmpty()) {
      throw invalid(name, "`scopes` must name some of read, compile, execute and admin.");
    }
    var quota =
        new Quota(
            requireNonNullElse(key.requestsPerSecond(), general.requestsPerSecond()),
            requireNonNullElse(key.concurrentRequests(), general.concurrentRequests()));
    if (byHash.put(new Sha256(key.sha256()), new Caller(client, key.scopes(), quota)) != null) {
      throw invalid(name, "Another client has the same key.");
    }
  }

  /** Leaves the value out, since it may be a key that was pasted in place of its hash. */
  private static RuntimeException invalid(String name, String reason) {
    return new InvalidConfigurationPropertyValueException(
        "ptxport.security.keys." + name, null, reason);
  }

  private static Sha256 hash(String key) {
    return Sha256.of(key.getBytes(UTF_8));
  }
}
