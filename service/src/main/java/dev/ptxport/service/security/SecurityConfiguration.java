package dev.ptxport.service.security;

import dev.ptxport.service.web.Problem;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.authorization.SingleResultAuthorizationManager;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.security.web.access.intercept.RequestMatcherDelegatingAuthorizationManager;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.filter.CorsFilter;

/**
 * The whole access policy. The chain is listed by hand because the API has no sessions, cookies or
 * logins, and each filter that {@code HttpSecurity} adds for those would slow every cache hit.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication
class SecurityConfiguration {
  private final SecurityProperties properties;
  private final boolean onLoopback;

  SecurityConfiguration(SecurityProperties properties, ServerProperties server) {
    this.properties = properties;
    onLoopback = server.getAddress() != null && server.getAddress().isLoopbackAddress();
  }

  @Bean
  ApiKeys apiKeys() {
    return new ApiKeys(properties, onLoopback);
  }

  @Bean
  SecurityFilterChain access(ApiKeys keys) {
    CorsConfiguration cors = cors();
    List<Filter> filters = new ArrayList<>();
    filters.add(new ForeignSiteFilter(onLoopback, properties.allowedHosts(), cors));
    if (!properties.allowedOrigins().isEmpty()) {
      filters.add(new CorsFilter(request -> isOwnPage(request, cors) ? null : cors));
    }
    filters.add(new ApiKeyFilter(keys, properties.unconfigured()));
    filters.add(new AuthorizationFilter(rules()));
    if (!properties.unconfigured()) {
      filters.add(new QuotaFilter(properties));
    }
    return new DefaultSecurityFilterChain(AnyRequestMatcher.INSTANCE, filters);
  }

  @Bean
  RequestRejectedHandler malformedRequests() {
    return (_, response, rejection) ->
        new Problem(HttpStatus.BAD_REQUEST, String.valueOf(rejection.getMessage()))
            .writeTo(response);
  }

  @Bean
  static SecurityObservationSettings noSecurityObservations() {
    return SecurityObservationSettings.noObservations();
  }

  /** The first rule that matches decides. */
  private static AuthorizationManager<HttpServletRequest> rules() {
    PathPatternRequestMatcher.Builder path = PathPatternRequestMatcher.withDefaults();
    AuthorizationManager<RequestAuthorizationContext> anyone =
        SingleResultAuthorizationManager.permitAll();
    return RequestMatcherDelegatingAuthorizationManager.builder()
        .add(path.matcher("/artifacts/**"), needs(Scope.READ))
        .add(path.matcher(HttpMethod.POST, "/compile/**"), needs(Scope.COMPILE))
        .add(path.matcher("/compile/**"), needs(Scope.READ))
        .add(path.matcher(HttpMethod.POST, "/inspect/**"), needs(Scope.COMPILE))
        .add(path.matcher("/executions/**"), needs(Scope.EXECUTE))
        .add(path.matcher("/devices/**"), needs(Scope.EXECUTE))
        .add(path.matcher("/cache/**"), needs(Scope.ADMIN))
        .add(path.matcher("/actuator/health/**"), anyone)
        .add(path.matcher("/actuator/prometheus"), needs(Scope.READ))
        .add(path.matcher("/actuator/**"), needs(Scope.ADMIN))
        // The playground's files and the API's definition: a page must load to ask for a key.
        .add(path.matcher(HttpMethod.GET, "/**"), anyone)
        .add(path.matcher(HttpMethod.HEAD, "/**"), anyone)
        .add(AnyRequestMatcher.INSTANCE, needs(Scope.ADMIN))
        .build();
  }

  private static AuthorizationManager<RequestAuthorizationContext> needs(Scope scope) {
    var granted = new AuthorizationDecision(true);
    return (authentication, _) -> {
      if (authentication.get() instanceof Caller caller
          && caller.getAuthorities().contains(scope)) {
        return granted;
      }
      String need =
          "this call needs an API key with the scope `%s`".formatted(scope.getAuthority());
      throw Client.current().equals(Client.ANONYMOUS)
          ? ApiKeyFilter.unauthorized(need + "; send it as `Authorization: Bearer KEY`")
          : new Problem(HttpStatus.FORBIDDEN, need);
    };
  }

  private CorsConfiguration cors() {
    var cors = new CorsConfiguration();
    cors.setAllowedOrigins(properties.allowedOrigins());
    cors.setAllowedMethods(List.of("GET", "HEAD", "POST", "DELETE"));
    cors.addAllowedHeader(CorsConfiguration.ALL);
    cors.addExposedHeader(CorsConfiguration.ALL);
    cors.setMaxAge(Duration.ofHours(1));
    return cors;
  }

  /** An unlisted origin that got past {@link ForeignSiteFilter} can only be the node's own. */
  private static boolean isOwnPage(HttpServletRequest request, CorsConfiguration cors) {
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    return origin != null && cors.checkOrigin(origin) == null;
  }
}
