package dev.ptxport.runner.model;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** Looks up what a user named, and says what there is when that fails. */
public final class Names {
  private static final int MOST_LISTED = 20;

  private Names() {}

  public static <T> T find(Map<String, T> known, String kind, String name) {
    T found = known.get(name);
    if (found == null) {
      throw unknown(kind, name, known.keySet());
    }
    return found;
  }

  public static InvalidRequestException unknown(String kind, String name, Collection<?> known) {
    String listed =
        known.stream().limit(MOST_LISTED).map(Object::toString).collect(Collectors.joining(", "));
    String choices =
        known.isEmpty()
            ? "there are none"
            : "the %ss are %s%s".formatted(kind, listed, known.size() > MOST_LISTED ? ", ..." : "");
    return new InvalidRequestException("unknown %s `%s`; %s".formatted(kind, name, choices));
  }
}
