package dev.ptxport.cli.compile;

import java.nio.file.Path;

/**
 * One module and where its output goes.
 *
 * @param output a file, or {@link Input#STANDARD_STREAM}
 */
record Job(Source source, Path output) {
  boolean printsOutput() {
    return output.equals(Input.STANDARD_STREAM);
  }
}
