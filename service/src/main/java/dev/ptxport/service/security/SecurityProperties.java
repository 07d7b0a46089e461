package dev.ptxport.service.security;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may use this node.
 *
 * @param keys the API keys, by the name of their client
 * @param anonymousScopes what a client without a key may do
 * @param allowedOrigins other sites whose pages may call the API
 * @param allowedHosts names, besides loopback's, under which a loopback node may be addressed
 * @param requestsPerSecond each client's rate of POSTs
 * @param concurrentRequests each client's POSTs at one time
 */
@ConfigurationProperties("ptxport.security")
public record SecurityProperties(
    @DefaultValue Map<String, Key> keys,
    @Nullable Set<Scope> anonymousScopes,
    @DefaultValue List<String> allowedOrigins,
    @DefaultValue List<String> allowedHosts,
    @DefaultValue("200") int requestsPerSecond,
    @DefaultValue("64") int concurrentRequests) {

  /** A key's hash and scopes, and its own quota if that differs from the general one. */
  public record Key(
      @DefaultValue("") String sha256,
      @DefaultValue Set<Scope> scopes,
      @Nullable Integer requestsPerSecond,
      @Nullable Integer concurrentRequests) {}

  /** Whether nobody has said who may use the node, as on a developer's own machine. */
  boolean unconfigured() {
    return keys.isEmpty() && anonymousScopes == null;
  }
}
