package dev.ptxport.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.service.hash.Sha256;
import dev.ptxport.service.testing.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * One node in {@code local} mode for the tests that only use it. Every call needs {@link #KEY}, as
 * on a team's server.
 */
final class SharedNode {
  static final String KEY = "a-key-for-the-command-line-and-the-playground";

  private static final Node NODE =
      Node.serve(
          Map.of(
              "PTXPORT_EXECUTION_MODE", "local",
              "PTXPORT_EXECUTION_SPARES", "1",
              "PTXPORT_SECURITY_KEYS_TESTS_SHA256", Sha256.of(KEY.getBytes(UTF_8)).toString(),
              "PTXPORT_SECURITY_KEYS_TESTS_SCOPES", "read,compile,execute"));

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(SharedNode::close));
  }

  private SharedNode() {}

  static Api api() {
    return NODE.api().withKey(KEY);
  }

  private static void close() {
    try {
      NODE.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
