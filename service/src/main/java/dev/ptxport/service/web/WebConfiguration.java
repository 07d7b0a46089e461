package dev.ptxport.service.web;

import dev.ptxport.service.json.TranslationJson;
import org.apache.coyote.ContinueResponseTiming;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.TomcatContextCustomizer;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class WebConfiguration {
  @Bean
  JsonMapperBuilderCustomizer translationJson() {
    return TranslationJson::configure;
  }

  /** Spring Boot would serve a working folder's {@code public} or {@code static} to anyone. */
  @Bean
  TomcatContextCustomizer noDocumentRoot() {
    return context -> context.setDocBase(null);
  }

  /** The innermost report wins, so this comes after Spring Boot has added its own. */
  @Bean
  WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> problemReports() {
    return factory ->
        factory.addContextCustomizers(
            context -> context.getParent().getPipeline().addValve(new ProblemReportValve()));
  }

  @Bean
  TomcatConnectorCustomizer connector() {
    return connector -> {
      // A client that waits for `100 Continue` is refused before it uploads anything.
      connector.setProperty(
          "continueResponseTiming", ContinueResponseTiming.ON_REQUEST_BODY_READ.toString());
      // Tomcat makes a system call for each bufferful, and its 8 KB would halve the hit rate.
      connector.setProperty("socket.appWriteBufSize", "65536");
    };
  }
}
