package dev.ptxport.service.cache;

import dev.ptxport.service.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Lets an operator see and purge a running node's cache. */
@RestController
@RequestMapping("/cache")
final class CacheController {
  private final ArtifactCache cache;

  record Statistics(List<TierMeters.Statistics> tiers) {}

  CacheController(ArtifactCache cache) {
    this.cache = cache;
  }

  @GetMapping
  Statistics statistics() {
    return new Statistics(cache.statistics());
  }

  @DeleteMapping
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void purge(
      @RequestParam(defaultValue = "memory,disk") List<String> tiers, HttpServletRequest request) {
    for (String name : request.getParameterMap().keySet()) {
      if (!name.equals("tiers")) {
        throw new Problem(
            HttpStatus.BAD_REQUEST,
            "unknown parameter `%s`; the only one is tiers".formatted(name));
      }
    }
    try {
      cache.purge(tiers.stream().map(CacheController::tierNamed).collect(Collectors.toSet()));
    } catch (IOException e) {
      throw Problem.busy("the purge did not finish: " + e.getMessage());
    }
  }

  private static Tier tierNamed(String name) {
    return Arrays.stream(Tier.values())
        .filter(tier -> tier.toString().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new Problem(
                HttpStatus.BAD_REQUEST,
                "`tiers` takes memory, disk and valkey, found `%s`".formatted(name)));
  }
}
