package dev.ptxport.service.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Puts the body of every POST, once its client is admitted, under the limits on uploads. */
@Component
@Order(Ordered.LOWEST_PRECEDENCE - 1)
final class BoundedRequestFilter extends HttpFilter {
  private final Uploads uploads;

  BoundedRequestFilter(Uploads uploads) {
    this.uploads = uploads;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (!request.getMethod().equals("POST")) {
      chain.doFilter(request, response);
      return;
    }
    try (var bounded = new BoundedRequest(request, uploads)) {
      chain.doFilter(bounded, response);
    }
  }
}
