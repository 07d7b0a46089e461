package dev.ptxport.runner.model;

import java.util.Collection;
import java.util.List;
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

  /** The constant whose {@code toString} is {@code name}. */
  public static <E extends Enum<E>> E constant(Class<E> type, String kind, String name) {
    List<E> constants = List.of(type.getEnumConstants());
    return constants.stream()
        .filter(constant -> constant.toString().equals(name))
        .findFirst()
        .orElseThrow(() -> unknown(kind, name, constants));
  }

  public static InvalidRequestException unknown(String kind, String name, Collection<?> known) {
    String listed =
        known.stream().limit(MOST_LISTED).map(Object::toString).collect(Collectors.joining(", "));
    String choices =
        known.isEmpty()
            ? "there are none"
            : "the choices are %s%s".formatted(listed, known.size() > MOST_LISTED ? ", ..." : "");
    return new InvalidRequestException("unknown %s `%s`; %s".formatted(kind, name, choices));
  }
}
