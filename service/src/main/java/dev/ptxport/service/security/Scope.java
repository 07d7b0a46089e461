package dev.ptxport.service.security;

import java.util.Locale;
import org.springframework.security.core.GrantedAuthority;

/** What a client may do. No scope implies another. */
public enum Scope implements GrantedAuthority {
  /** Fetch stored results and metrics. */
  READ,
  /** Translate and inspect. */
  COMPILE,
  /** List devices and run kernels. */
  EXECUTE,
  /** See and purge the cache. */
  ADMIN;

  private final String authority = name().toLowerCase(Locale.ROOT);

  @Override
  public String getAuthority() {
    return authority;
  }
}
