package dev.ptxport.runner.model;

import dev.ptxport.translator.api.Options;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One execution, as {@code POST /executions} takes it.
 *
 * @param options the translator's options in text form; without {@code profile}, the device decides
 * @param device an id or a part of a platform's or device's name; null for any
 */
@SuppressWarnings("ArrayRecordComponent")
public record Request(
    byte[] source, Map<String, String> options, @Nullable String device, Workload workload) {

  public Request withDevice(@Nullable String device) {
    return new Request(source, options, device, workload);
  }

  public Request withOption(String name, String value) {
    var more = new LinkedHashMap<>(options);
    more.put(name, value);
    return new Request(source, more, device, workload);
  }

  /** The request's options on top of {@code defaults}. */
  public Options optionsOver(Options defaults) {
    Options result = defaults;
    try {
      for (var option : options.entrySet()) {
        result = result.with(option.getKey(), option.getValue());
      }
    } catch (IllegalArgumentException e) {
      throw new InvalidRequestException(String.valueOf(e.getMessage()));
    }
    return result;
  }
}
