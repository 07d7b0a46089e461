package dev.ptxport.containers;

import java.util.Locale;

/** Why a container yields no PTX. The message is for the user, and names the cure if one exists. */
public final class ContainerException extends Exception {
  public enum Reason {
    /** Truncated, damaged, or in an encoding that is not read. */
    MALFORMED,
    /** Well formed, with only machine code or no device code at all. */
    NO_PTX,
    /** Past a limit. */
    TOO_LARGE;

    /** A stable code, such as {@code container-no-ptx}. */
    public String code() {
      return "container-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private final Reason reason;

  ContainerException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  static ContainerException damaged(String detail) {
    return new ContainerException(Reason.MALFORMED, "the file is truncated or damaged: " + detail);
  }

  public Reason reason() {
    return reason;
  }
}
