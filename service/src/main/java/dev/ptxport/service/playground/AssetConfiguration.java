package dev.ptxport.service.playground;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Headers for the scripts, styles and examples that the pages load. */
@Configuration(proxyBeanMethods = false)
class AssetConfiguration implements WebMvcConfigurer, HandlerInterceptor {
  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(this).addPathPatterns("/playground/**", "/examples/**", "/webjars/**");
  }

  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    // The names carry no version, so a browser must ask again after an upgrade.
    response.setHeader("Cache-Control", "no-cache");
    // Libraries ship demonstration pages, which must not run on this origin.
    response.setHeader("Content-Security-Policy", "default-src 'none'; sandbox");
    return true;
  }
}
