package dev.ptxport.service.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Keeps Spring MVC from answering, or logging, a controller's failure in its own way. */
@RestControllerAdvice
final class ProblemAdvice {
  @ExceptionHandler
  void refuse(Exception failure, HttpServletResponse response) throws IOException {
    Failures.answer(failure, response);
  }
}
