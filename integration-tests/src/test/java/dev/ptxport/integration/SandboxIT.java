package dev.ptxport.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.runner.sandbox.Sandbox;
import dev.ptxport.runner.sandbox.SandboxSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What an ordinary program finds inside the sandbox, beside what the same program finds outside.
 */
class SandboxIT {
  private static final String SECRET = "planted-for-this-test";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void hidesAPlantedFile(boolean shareProc, @TempDir Path folder) throws IOException {
    String script = "cat " + Files.writeString(folder.resolve("planted"), SECRET);

    assertThat(outside(script)).isEqualTo(SECRET);
    assertThat(inside(script, shareProc)).contains("No such file");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void hidesAPlantedVariable(boolean shareProc) throws IOException {
    var builder = new ProcessBuilder("cat");
    builder.environment().put("PLANTED", SECRET);
    Process neighbour = builder.start();
    try {
      String script = "grep -a -o -s %s /proc/%d/environ; env".formatted(SECRET, neighbour.pid());

      assertThat(outside(script)).contains(SECRET, "OCL_ICD_VENDORS=");
      assertThat(inside(script, shareProc))
          .contains("PATH=/usr/bin:/bin\n")
          .doesNotContain(SECRET, "OCL_ICD_VENDORS=");
    } finally {
      neighbour.destroy();
    }
  }

  @Test
  void cannotReachAListenerOnLoopback() throws IOException {
    try (var listener = new ServerSocket(0, 8, InetAddress.ofLiteral("127.0.0.1"))) {
      String script =
          "if : <>/dev/tcp/127.0.0.1/%d; then echo reached; else echo cut off; fi"
              .formatted(listener.getLocalPort());

      assertThat(outside(script)).isEqualTo("reached\n");
      assertThat(inside(script, false)).endsWith("cut off\n");
    }
  }

  @Test
  void canWriteOnlyItsOwnSmallTmp() throws IOException {
    String script =
        "for d in / /dev /dev/shm /usr/lib /tmp; do [ -w $d ] && echo $d; done; head -c 300M /dev/zero >/tmp/big";

    assertThat(inside(script, false)).startsWith("/tmp\n").contains("No space left");
  }

  @Test
  void cannotMakeFurtherNamespaces() throws IOException {
    String script = "unshare --user true && echo made";

    assertThat(outside(script)).isEqualTo("made\n");
    assertThat(inside(script, false)).contains("not implemented");
  }

  private static String outside(String script) throws IOException {
    return new String(
        new ProcessBuilder("bash", "-c", script).start().getInputStream().readAllBytes(), UTF_8);
  }

  private static String inside(String script, boolean shareProc) throws IOException {
    var settings = new SandboxSettings(Node.PATIENCE, 1 << 30, 0, shareProc, System.getenv());
    Process process =
        new Sandbox(settings)
            .start(List.of("/bin/bash", "-c", script), List.of(), Map.of("PATH", "/usr/bin:/bin"));
    return new String(process.getErrorStream().readAllBytes(), UTF_8);
  }
}
