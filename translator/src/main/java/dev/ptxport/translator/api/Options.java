package dev.ptxport.translator.api;

import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Everything besides the source that decides a translation's bytes.
 *
 * @param kernels the kernels to translate, with what they call; empty for the whole module
 * @param lineTable whether to emit {@code OpLine} with the PTX line of each instruction
 * @param stackBytes each thread's room for recursion and {@code alloca}, where a kernel uses them
 */
public record Options(Profile profile, List<String> kernels, boolean lineTable, int stackBytes) {
  public static final int MAX_STACK_BYTES = 1 << 20;
  public static final Options DEFAULT = new Options(Profile.PORTABLE, List.of(), false, 32 << 10);

  /** The names that {@link #with} takes. */
  public static final List<String> NAMES = List.of("profile", "kernels", "lineTable", "stackBytes");

  private static final Pattern KERNEL_NAME = Pattern.compile("[\\w$%]+");

  public Options {
    kernels = List.copyOf(new TreeSet<>(kernels));
    for (String kernel : kernels) {
      if (!KERNEL_NAME.matcher(kernel).matches()) {
        throw badValue("kernels", kernel, "kernel names, separated by commas");
      }
    }
    if (stackBytes < 0 || stackBytes > MAX_STACK_BYTES) {
      throw badStackBytes(Integer.toString(stackBytes));
    }
  }

  /**
   * Sets one option from its text form, as in a query string.
   *
   * @throws IllegalArgumentException with a message for the user, if the name or value is wrong
   */
  public Options with(String name, String value) {
    return switch (name) {
      case "profile" -> withProfile(parseProfile(value));
      case "kernels" -> withKernels(value.isEmpty() ? List.of() : List.of(value.split(",", -1)));
      case "lineTable" -> withLineTable(parseFlag(name, value));
      case "stackBytes" -> withStackBytes(parseStackBytes(value));
      default ->
          throw new IllegalArgumentException(
              "unknown option `%s`; the options are %s".formatted(name, String.join(", ", NAMES)));
    };
  }

  public Options withProfile(Profile profile) {
    return new Options(profile, kernels, lineTable, stackBytes);
  }

  public Options withKernels(List<String> kernels) {
    return new Options(profile, kernels, lineTable, stackBytes);
  }

  public Options withLineTable(boolean lineTable) {
    return new Options(profile, kernels, lineTable, stackBytes);
  }

  public Options withStackBytes(int stackBytes) {
    return new Options(profile, kernels, lineTable, stackBytes);
  }

  /** One spelling, in query-string form, for all options that mean the same. */
  public String canonical() {
    return "profile="
        + profile
        + "&kernels="
        + String.join(",", kernels)
        + "&lineTable="
        + lineTable
        + "&stackBytes="
        + stackBytes;
  }

  private static Profile parseProfile(String value) {
    return Arrays.stream(Profile.values())
        .filter(profile -> profile.toString().equals(value))
        .findFirst()
        .orElseThrow(() -> badValue("profile", value, "portable or subgroup32"));
  }

  private static boolean parseFlag(String name, String value) {
    return switch (value) {
      case "true", "" -> true;
      case "false" -> false;
      default -> throw badValue(name, value, "true or false");
    };
  }

  private static int parseStackBytes(String value) {
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw badStackBytes(value);
    }
  }

  private static IllegalArgumentException badStackBytes(String value) {
    return badValue("stackBytes", value, "a number from 0 to " + MAX_STACK_BYTES);
  }

  private static IllegalArgumentException badValue(String name, String value, String expected) {
    return new IllegalArgumentException(
        "option `%s` takes %s, found `%s`".formatted(name, expected, value));
  }
}
