package dev.ptxport.runner.sandbox;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a process and all below it take up at one moment. */
record Footprint(long memoryBytes, long threads) {
  /** Not the mapped files, since all runners share those. */
  private static final Pattern USE =
      Pattern.compile("^(RssAnon|RssShmem|VmSwap|VmPTE|Threads):\\s+(\\d+)", Pattern.MULTILINE);

  static Footprint of(ProcessHandle root) {
    long memoryBytes = 0;
    long threads = 0;
    for (ProcessHandle process : root.descendants().toList()) {
      Matcher use = USE.matcher(status(process));
      while (use.find()) {
        long amount = Long.parseLong(use.group(2));
        if (use.group(1).equals("Threads")) {
          threads += amount;
        } else {
          memoryBytes += amount << 10;
        }
      }
    }
    return new Footprint(memoryBytes, threads);
  }

  private static String status(ProcessHandle process) {
    try {
      return Files.readString(
          Path.of("/proc/" + process.pid() + "/status"), StandardCharsets.ISO_8859_1);
    } catch (IOException justEnded) {
      return "";
    }
  }
}
