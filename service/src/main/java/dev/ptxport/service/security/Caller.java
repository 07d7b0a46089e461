package dev.ptxport.service.security;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AbstractAuthenticationToken;

/** A request's client, with what it may do and, if it has a key, its quota. */
final class Caller extends AbstractAuthenticationToken {
  private final Client client;
  private final @Nullable Quota quota;

  Caller(Client client, Set<Scope> scopes, @Nullable Quota quota) {
    super(scopes);
    this.client = client;
    this.quota = quota;
    setAuthenticated(true);
  }

  @Override
  public Client getPrincipal() {
    return client;
  }

  @Override
  public @Nullable Object getCredentials() {
    return null;
  }

  @Nullable Quota quota() {
    return quota;
  }
}
