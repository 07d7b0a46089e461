package dev.ptxport.cli.io;

/** The exit codes. Where several apply, the latest in this list wins. */
public enum Exit {
  SUCCESS(0),
  /** An input has errors, or a case failed. */
  REJECTED(1),
  /** The command line is wrong. */
  USAGE(2),
  /** A file, the server or a device could not be used. */
  ENVIRONMENT(3),
  /** A bug in ptxport. */
  INTERNAL(70);

  private final int code;

  Exit(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }

  public Exit worst(Exit other) {
    return code >= other.code ? this : other;
  }
}
