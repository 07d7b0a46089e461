package dev.ptxport.service.security;

import static java.util.Objects.requireNonNullElse;

import dev.ptxport.service.web.Problem;
import dev.ptxport.service.web.RequestLogFilter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.util.StringUtils;

/** Tells Spring Security who is calling, from {@code Authorization: Bearer KEY}. */
final class ApiKeyFilter extends HttpFilter {
  private static final String BEARER = "Bearer ";

  private final ApiKeys keys;
  private final boolean ignoreUnknownKeys;

  /** A node that everyone may use in full can ignore a key that was meant for another. */
  ApiKeyFilter(ApiKeys keys, boolean ignoreUnknownKeys) {
    this.keys = keys;
    this.ignoreUnknownKeys = ignoreUnknownKeys;
  }

  static Problem unauthorized(String detail) {
    return new Problem(HttpStatus.UNAUTHORIZED, detail)
        .withHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"ptxport\"");
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    Caller caller = identify(request.getHeader(HttpHeaders.AUTHORIZATION));
    SecurityContextHolder.setContext(new SecurityContextImpl(caller));
    request.setAttribute(RequestLogFilter.CLIENT, caller.getPrincipal().name());
    chain.doFilter(request, response);
  }

  private Caller identify(@Nullable String authorization) {
    if (authorization == null || !StringUtils.startsWithIgnoreCase(authorization, BEARER)) {
      return keys.anonymous();
    }
    Caller caller = keys.find(authorization.substring(BEARER.length()).strip());
    if (caller == null && !ignoreUnknownKeys) {
      throw unauthorized("this API key is not known");
    }
    return requireNonNullElse(caller, keys.anonymous());
  }
}
