server:
  address: 127.0.0.1
  # For the replies that do not encode themselves: executions, metrics and static files.
  compression.enabled: true
  tomcat:
    connection-timeout: 30s
    keep-alive-timeout: 75s
    max-connections: 4096
    max-keep-alive-requests: -1
    # A client that sends its whole body before it reads still gets to see a refusal.
    max-swallow-size: 512MB

spring:
  application.name: ptxport
  main.banner-mode: "off"
  threads.virtual.enabled: true
  # Longer than a translation's deadline, so that SIGTERM lets accepted work finish.
  lifecycle.timeout-per-shutdown-phase: 90s
  # Request bodies are read as streams, under the limits of ptxport.requests.
  servlet.multipart.enabled: false
  mvc.formcontent.filter.enabled: false
  mvc.servlet.load-on-startup: 1
  mvc.publish-request-handled-events: false
  # RequestLogFilter answers failures and times requests, and API keys stand in for users.
  autoconfigure.exclude:
    - org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
    - org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration
    - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration

management:
  endpoints.web.exposure.include: health,prometheus
  endpoint.health.probes.enabled: true
  # A full disk only costs the disk cache.
  health.diskspace.enabled: false
  metrics.distribution.slo:
    "[http.server.requests]": &latencies 250us,1ms,2500us,5ms,10ms,20ms,50ms,100ms,250ms,1s,2500ms,10s,60s
    "[ptxport.translations]": *latencies

logging:
  pattern.console: "%d{ISO8601} %-5p %logger{0}: %m %kvp{NONE} %X%n%ex"
  level:
    org.apache: warn
    org.springframework: warn
    org.springframework.boot.tomcat: info
    org.springframework.web.servlet.PageNotFound: error

ptxport:
  cache.directory: ${XDG_CACHE_HOME:${user.home}/.cache}/ptxport
