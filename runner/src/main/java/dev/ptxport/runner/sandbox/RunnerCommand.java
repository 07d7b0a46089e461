package dev.ptxport.runner.sandbox;

import dev.ptxport.translator.api.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jocl.CL;
import tools.jackson.core.json.JsonFactory;

/** How to start {@link RunnerMain} with one runtime, on the Java that runs this process. */
record RunnerCommand(Sandbox sandbox, SandboxSettings settings, OpenClRuntime runtime) {
  private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));

  /** One class from each jar that the runner loads. Naming a class does not initialise it. */
  private static final List<Path> CLASS_PATH =
      Stream.of(RunnerMain.class, Profile.class, CL.class, JsonFactory.class)
          .map(Installation::classPathEntry)
          .distinct()
          .toList();

  /** Runs the runner until its input ends, and then prints its classes in place of its answers. */
  private static final String RECORD =
      "\"$@\" 3>/dev/null >/dev/null 2>&1 && cat /tmp/classes.jsa >&3";

  /** {@code classes} is what {@link #startRecording} printed, if that has been done. */
  RunnerProcess start(Optional<Path> classes) throws IOException {
    List<String> flags = classes.map(file -> "-XX:SharedArchiveFile=" + file).stream().toList();
    return new RunnerProcess(start(java(flags), classes.stream().toList()));
  }

  Process startRecording() throws IOException {
    var command = new ArrayList<>(List.of("/bin/sh", "-c", RECORD, "record"));
    command.addAll(java(List.of("-XX:ArchiveClassesAtExit=/tmp/classes.jsa")));
    return start(command, List.of());
  }

  private Process start(List<String> command, List<Path> files) throws IOException {
    var libraries = new ArrayList<Path>();
    runtime.libraryFolder().ifPresent(libraries::add);
    libraries.addAll(settings.searchPath("LD_LIBRARY_PATH"));
    libraries.add(JAVA_HOME.resolve("lib"));

    var visible = new ArrayList<>(javaFiles());
    visible.addAll(runtime.files());
    visible.addAll(libraries);
    visible.addAll(files);
    visible.addAll(CLASS_PATH);
    return sandbox.start(command, visible, environment(libraries));
  }

  private List<String> java(List<String> flags) {
    var command = new ArrayList<>(List.of(JAVA_HOME.resolve("bin/java").toString()));
    command.addAll(flags);
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-Xms32m",
            "-Xmx" + settings.memoryBytes(),
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            join(CLASS_PATH),
            RunnerMain.class.getName()));
    return command;
  }

  private Map<String, String> environment(List<Path> libraries) {
    return Map.of(
        // PoCL calls the system's linker.
        "PATH", "/usr/bin:/bin",
        "HOME", "/tmp",
        // Java spells file names in the locale's encoding.
        "LC_ALL", "C.UTF-8",
        "OCL_ICD_VENDORS", runtime.icdFile().toString(),
        "LD_LIBRARY_PATH", join(libraries),
        // The runtimes replace the JVM's signal handlers unless this chains them. It goes by
        // name, since this variable cannot hold a path with spaces.
        "LD_PRELOAD", "libjsig.so");
  }

  /** Conda's Java needs its environment's libraries, and Debian's links to files under /etc. */
  private static List<Path> javaFiles() throws IOException {
    var files = new ArrayList<>(List.of(JAVA_HOME));
    Installation.prefixOf(JAVA_HOME).ifPresent(prefix -> files.add(prefix.resolve("lib")));
    for (String name :
        List.of("conf/security/java.security", "conf/logging.properties", "lib/jvm.cfg")) {
      Path file = JAVA_HOME.resolve(name);
      if (Files.isSymbolicLink(file)) {
        files.add(file.toRealPath());
      }
    }
    return files;
  }

  private static String join(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(Collectors.joining(":"));
  }
}
