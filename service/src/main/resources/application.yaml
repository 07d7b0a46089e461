server:
  address: 127.0.0.1

spring:
  application.name: ptxport
  main.banner-mode: "off"
  threads.virtual.enabled: true

management:
  endpoints.web.exposure.include: health,prometheus
