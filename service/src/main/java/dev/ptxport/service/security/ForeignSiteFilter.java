package dev.ptxport.service.security;

import dev.ptxport.service.web.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.cors.CorsConfiguration;

/**
 * Keeps other sites' pages from using a browser to reach this node. A page may post anywhere, which
 * its {@code Origin} gives away, or point its own name at loopback, which the {@code Host} does.
 */
final class ForeignSiteFilter extends HttpFilter {
  private static final Pattern LOOPBACK_LITERAL =
      Pattern.compile("127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1]");

  private final boolean onLoopback;
  private final List<String> allowedHosts;
  private final CorsConfiguration cors;

  ForeignSiteFilter(boolean onLoopback, List<String> allowedHosts, CorsConfiguration cors) {
    this.onLoopback = onLoopback;
    this.allowedHosts = allowedHosts;
    this.cors = cors;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String host = request.getServerName();
    if (onLoopback
        && !isLoopback(host)
        && allowedHosts.stream().noneMatch(host::equalsIgnoreCase)) {
      throw new Problem(
          HttpStatus.FORBIDDEN,
          "this node listens on loopback, and `%s` is not in ptxport.security.allowed-hosts"
              .formatted(host));
    }
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    if (origin != null && !isOwn(origin, request) && cors.checkOrigin(origin) == null) {
      throw new Problem(
          HttpStatus.FORBIDDEN,
          "the origin `%s` is not in ptxport.security.allowed-origins".formatted(origin));
    }
    chain.doFilter(request, response);
  }

  private static boolean isLoopback(String host) {
    return host.equalsIgnoreCase("localhost") || LOOPBACK_LITERAL.matcher(host).matches();
  }

  /** Takes either scheme, since a proxy in front may be the one that speaks TLS. */
  private static boolean isOwn(String origin, HttpServletRequest request) {
    String authority = request.getHeader(HttpHeaders.HOST);
    return origin.equalsIgnoreCase("http://" + authority)
        || origin.equalsIgnoreCase("https://" + authority);
  }
}
