package dev.ptxport.service.web;

import dev.ptxport.service.json.TranslationJson;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class WebConfiguration {
  @Bean
  JsonMapperBuilderCustomizer translationJson() {
    return TranslationJson::configure;
  }
}
