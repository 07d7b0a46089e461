package dev.ptxport.service.security;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.security.core.context.SecurityContextHolder;

/** Holds each client's POSTs to its quota. Lookups cost too little to be worth counting. */
final class QuotaFilter extends HttpFilter {
  private static final int REMEMBERED_ADDRESSES = 50_000;

  private final LoadingCache<String, Quota> anonymousByAddress;

  QuotaFilter(SecurityProperties properties) {
    anonymousByAddress =
        Caffeine.newBuilder()
            .maximumSize(REMEMBERED_ADDRESSES)
            .build(_ -> new Quota(properties.requestsPerSecond(), properties.concurrentRequests()));
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (!request.getMethod().equals("POST")) {
      chain.doFilter(request, response);
      return;
    }
    Quota quota =
        SecurityContextHolder.getContext().getAuthentication() instanceof Caller caller
                && caller.quota() != null
            ? caller.quota()
            : anonymousByAddress.get(request.getRemoteAddr());
    quota.enter();
    try {
      request.setAttribute(Quota.ATTRIBUTE, quota);
      chain.doFilter(request, response);
    } finally {
      quota.leave();
    }
  }
}
