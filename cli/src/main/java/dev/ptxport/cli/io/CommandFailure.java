package dev.ptxport.cli.io;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Ends a command, or its work on one file, with a message for the user and no stack trace. */
public class CommandFailure extends RuntimeException {
  private final Exit exit;
  private final String code;

  /** {@code code} is stable, for tools that read the messages as JSON. */
  public CommandFailure(Exit exit, String code, String message) {
    super(message);
    this.exit = exit;
    this.code = code;
  }

  public static CommandFailure usage(String message) {
    return new CommandFailure(Exit.USAGE, "usage", message);
  }

  /** Says that {@code action}, such as "read a.ptx", failed, in the operating system's words. */
  public static CommandFailure cannot(String action, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "No such file or directory";
          case AccessDeniedException _ -> "Permission denied";
          case FileAlreadyExistsException e -> e.getFile() + " is not a directory";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          default -> requireNonNullElse(cause.getMessage(), cause.toString());
        };
    return new CommandFailure(Exit.ENVIRONMENT, "io", "cannot " + action + ": " + reason);
  }

  public Exit exit() {
    return exit;
  }

  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
