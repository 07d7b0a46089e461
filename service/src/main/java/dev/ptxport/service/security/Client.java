package dev.ptxport.service.security;

import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;

/**
 * Who sent a request.
 *
 * @param name the name of the API key, the same on every node; never the key itself
 */
public record Client(String name) {
  /** All clients without a key. */
  public static final Client ANONYMOUS = new Client("anonymous");

  /** The client of the request that this thread serves. */
  public static Client current() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication != null && authentication.getPrincipal() instanceof Client client
        ? client
        : ANONYMOUS;
  }
}
