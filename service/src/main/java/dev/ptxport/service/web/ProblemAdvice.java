package dev.ptxport.service.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

@RestControllerAdvice
final class ProblemAdvice {
  @ExceptionHandler
  void refuse(Problem problem, HttpServletResponse response) throws IOException {
    problem.writeTo(response);
  }
}
