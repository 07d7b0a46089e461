package dev.ptxport.service.compile;

import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.web.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Serves {@code /artifacts/{key}}. It is the last filter and not a controller, since Spring MVC's
 * dispatch costs more than a hit does.
 */
final class ArtifactEndpoint extends HttpFilter {
  static final String PREFIX = "/artifacts/";

  private final Replies replies;

  private ArtifactEndpoint(Replies replies) {
    this.replies = replies;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain unused)
      throws IOException {
    request.setAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE, PREFIX + "{key}");
    if (!request.getMethod().equals("GET") && !request.getMethod().equals("HEAD")) {
      throw new Problem(HttpStatus.METHOD_NOT_ALLOWED, "artifacts can only be read")
          .withHeader(HttpHeaders.ALLOW, "GET, HEAD");
    }
    String path = request.getServletPath();
    String key = path.substring(Math.min(PREFIX.length(), path.length()));
    if (!Sha256.isDigest(key)) {
      throw new Problem(HttpStatus.NOT_FOUND, "a key is 64 hexadecimal digits");
    }
    replies.sendStored(new Sha256(key), Replies.Freshness.IMMUTABLE, request, response);
  }

  @Configuration(proxyBeanMethods = false)
  static class Registration {
    @Bean
    FilterRegistrationBean<ArtifactEndpoint> artifactEndpoint(Replies replies) {
      var registration = new FilterRegistrationBean<>(new ArtifactEndpoint(replies));
      registration.addUrlPatterns(PREFIX + "*");
      registration.setOrder(Ordered.LOWEST_PRECEDENCE);
      return registration;
    }
  }
}
