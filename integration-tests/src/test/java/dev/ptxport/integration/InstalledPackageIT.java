package dev.ptxport.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Api;
import dev.ptxport.service.testing.Modules;
import dev.ptxport.service.testing.Ports;
import dev.ptxport.translator.Translator;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the README in a fresh copy of the project, then installs the tarball that it made. */
class InstalledPackageIT {
  @TempDir static Path folder;

  private static Path clone;
  private static Path installed;
  private static String readmeOutput;
  private static byte[] saxpy;
  private static int statusOfALocalFile;

  @BeforeAll
  static void followTheReadme() throws Exception {
    saxpy = Modules.spirvOf(Files.readString(Shell.PROJECT.resolve("examples/saxpy.ptx")));
    clone = Files.createDirectory(folder.resolve("a fresh clone"));
    int port = Ports.free();
    Shell shell =
        new Shell(clone)
            .with("SERVER_PORT", port)
            .with("PTXPORT_CACHE_DIRECTORY", folder.resolve("cache"))
            .with("PTXPORT_COMPILE_WARM_UP", "0s");
    shell.run(
        """
        tar -C "$PROJECT" --exclude={.git,.tools,target,node_modules} -c . | tar -x
        mkdir public && echo private > public/notes.txt
        """);

    List<String> blocks = Manual.blocks("README.md", "sh");
    assertThat(blocks.getFirst()).matches("make run .*\nmake test .*\n");
    Path log = folder.resolve("make-run.log");
    Process server =
        shell.bash("make run").redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      await("make run to serve")
          .atMost(Node.PATIENCE.multipliedBy(3))
          .ignoreException(UncheckedIOException.class)
          .failFast(() -> assertThat(server.isAlive()).as(Files.readString(log)).isTrue())
          .until(() -> new Api(port).unchecked().get("/actuator/health/readiness").status() == 200);
      statusOfALocalFile = new Api(port).unchecked().get("/notes.txt").status();
      String commands = String.join("", blocks.subList(1, blocks.size()));
      readmeOutput = shell.run(commands.replace(":8080", ":" + port));
    } finally {
      Shell.stop(server);
    }

    installed = Files.createDirectory(folder.resolve("Program Files é")).resolve("ptxport");
    new Shell(installed.getParent())
        .with("CLONE", clone)
        .run(
            """
            tar -xzf "$CLONE"/target/ptxport-*.tar.gz
            rm -r "$CLONE/target"
            mkdir ../bin && ln -s "../Program Files é/ptxport/bin/ptxport" ../bin/link
            """);
  }

  @Test
  void theReadmeTakesANewcomerToAResult() {
    assertThat(clone.resolve("saxpy.spv")).hasBinaryContent(saxpy);
    assertThat(clone.resolve("out/saxpy.spv")).hasBinaryContent(saxpy);
    assertThat(readmeOutput).contains("1 passed, 0 failed");
  }

  @Test
  void servesNothingFromItsWorkingFolder() {
    assertThat(statusOfALocalFile).isEqualTo(404);
  }

  @Test
  void runsFromAnyFolderThroughALink() throws Exception {
    var shell = new Shell(folder);

    shell.run(
        "cd / && \"$OLDPWD/bin/link\" compile - < \"$PROJECT/examples/saxpy.ptx\" > \"$OLDPWD/a\"");

    assertThat(folder.resolve("a")).hasBinaryContent(saxpy);
    assertThat(shell.attempt("bin/link --version"))
        .extracting(finished -> finished.out() + finished.err())
        .asString()
        .matches("ptxport \\d+\\.\\d+\\.\\d+\ntranslator " + Translator.fingerprint() + "\n");
  }

  @Test
  void usesItsStartUpCachesOnlyWhileThoseAreCurrent() throws Exception {
    Shell shell = new Shell(folder).with("PTXPORT_JAVA_OPTIONS", "-Xlog:class+load");
    String sources =
        """
        bin/link --help | sed -n 's/.* picocli.CommandLine source: //p'
        bin/link serve --help | sed -n 's/.* dev.ptxport.cli.Ptxport source: //p'
        """;
    assertThat(shell.run(sources)).isEqualTo("shared objects file\n".repeat(2));

    try (var jars = Files.newDirectoryStream(installed.resolve("lib"), "translator-*.jar")) {
      Files.setLastModifiedTime(jars.iterator().next(), FileTime.from(Instant.now()));
    }

    assertThat(shell.run(sources)).matches("(.*\\.jar\n){2}");
  }
}
