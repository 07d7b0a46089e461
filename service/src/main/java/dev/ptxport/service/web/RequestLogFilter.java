package dev.ptxport.service.web;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerMapping;

/** The outermost filter: names each request, answers its failure, then times and logs it. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class RequestLogFilter extends HttpFilter {
  public static final String REQUEST_ID = "X-Request-Id";

  /** The request attribute that holds the client's name, once it is known. */
  public static final String CLIENT = "ptxport.client";

  /** The name under which the node calls itself before it is ready. */
  public static final String WARM_UP_CLIENT = "warm-up";

  private static final Logger log = LoggerFactory.getLogger(RequestLogFilter.class);
  private static final Pattern USABLE_ID = Pattern.compile("[\\w.:-]{1,64}");
  private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "DELETE", "OPTIONS");

  /** A request's labels. None holds the client's own text, so their number is bounded. */
  private record Labels(String method, String route, int status) {}

  private final Map<Labels, Timer> timers = new ConcurrentHashMap<>();
  private final MeterRegistry meters;

  RequestLogFilter(MeterRegistry meters) {
    this.meters = meters;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException {
    long start = System.nanoTime();
    String id = idOf(request);
    response.setHeader(REQUEST_ID, id);
    response.setHeader("X-Content-Type-Options", "nosniff");
    MDC.put("requestId", id);
    try {
      chain.doFilter(request, response);
    } catch (IOException | ServletException | RuntimeException e) {
      Failures.answer(e, response);
    } finally {
      finish(request, response.getStatus(), System.nanoTime() - start);
      MDC.clear();
    }
  }

  @EventListener(ApplicationReadyEvent.class)
  void forgetWarmUp() {
    timers.keySet().forEach(labels -> timers.computeIfPresent(labels, this::unregister));
  }

  private @Nullable Timer unregister(Labels labels, Timer timer) {
    meters.remove(timer);
    return null;
  }

  private void finish(HttpServletRequest request, int status, long nanos) {
    String method = METHODS.contains(request.getMethod()) ? request.getMethod() : "other";
    var labels = new Labels(method, routeOf(request), status);
    timers.computeIfAbsent(labels, this::newTimer).record(nanos, NANOSECONDS);

    Object client = requireNonNullElse(request.getAttribute(CLIENT), "unknown");
    boolean routine = isRoutine(labels) || client.equals(WARM_UP_CLIENT);
    if (!routine || log.isDebugEnabled()) {
      (routine ? log.atDebug() : log.atInfo())
          .addKeyValue("method", method)
          .addKeyValue("route", labels.route())
          .addKeyValue("status", status)
          .addKeyValue("millis", Math.round(nanos / 1e3) / 1e3)
          .addKeyValue("clientName", client)
          .log("Answered");
    }
  }

  /** Probes, and lookups, which come by the ten thousand and cost less than a line of log. */
  private static boolean isRoutine(Labels request) {
    boolean read = request.method().equals("GET") || request.method().equals("HEAD");
    return read
        && (request.status() < 400
            || request.status() == 404
            || request.route().startsWith("/actuator/health"));
  }

  private Timer newTimer(Labels labels) {
    return Timer.builder("http.server.requests")
        .tag("method", labels.method())
        .tag("uri", labels.route())
        .tag("status", Integer.toString(labels.status()))
        .register(meters);
  }

  private static String idOf(HttpServletRequest request) {
    String given = request.getHeader(REQUEST_ID);
    return given != null && USABLE_ID.matcher(given).matches()
        ? given
        : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  private static String routeOf(HttpServletRequest request) {
    return request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE)
            instanceof String pattern
        ? pattern
        : "unrouted";
  }
}
