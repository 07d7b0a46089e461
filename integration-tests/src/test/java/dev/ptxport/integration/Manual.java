package dev.ptxport.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the commands and programs out of the documentation, so that tests can run them. */
final class Manual {
  private Manual() {}

  /** The contents of each fenced block of a language, in order. */
  static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("^```" + language + "\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL)
        .matcher(Files.readString(Shell.PROJECT.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
