package dev.ptxport.benchmarks.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A kernel that exists as PTX and as OpenCL C. Every top-level name in either starts with {@code
 * name}, or is the maths library's.
 *
 * @param launch the JSON of a case, with random buffers and the tolerances in {@code compare}
 */
public record Twin(String name, String ptx, String openCl, String launch) {
  private static final Path FOLDER = Path.of("benchmarks/kernels");
  private static final String END_OF_HEADER = ".address_size 64\n";

  private static final String LIBRARY_PREFIX = "__cudart";

  /** The same kernels in both languages. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Copies(byte[] ptx, String openCl) {}

  public static List<Twin> all() throws IOException {
    var twins = new ArrayList<Twin>();
    try (DirectoryStream<Path> cases = Files.newDirectoryStream(FOLDER, "*.json")) {
      for (Path file : cases) {
        twins.add(named(file.getFileName().toString().replace(".json", "")));
      }
    }
    twins.sort(Comparator.comparing(Twin::name));
    return twins;
  }

  /** A typical small module, of about 2 KB. */
  public static byte[] small() throws IOException {
    return named("transpose").bytes();
  }

  /** Renamed copies of every twin, as one module with about {@code bytes} of PTX. */
  public static Copies copies(int bytes) throws IOException {
    List<Twin> twins = all();
    var ptx = new StringBuilder(twins.getFirst().ptx.substring(0, twins.getFirst().bodyStart()));
    var openCl = new StringBuilder();
    for (int copy = 0; ptx.length() < bytes; copy++) {
      Twin twin = twins.get(copy % twins.size());
      ptx.append(
          twin.ptx
              .substring(twin.bodyStart())
              .replace(twin.name, twin.name + copy)
              .replace(LIBRARY_PREFIX, LIBRARY_PREFIX + copy));
      openCl.append(twin.openCl.replace(twin.name, twin.name + copy));
    }
    return new Copies(ptx.toString().getBytes(UTF_8), openCl.toString());
  }

  public byte[] bytes() {
    return ptx.getBytes(UTF_8);
  }

  private int bodyStart() {
    return ptx.indexOf(END_OF_HEADER) + END_OF_HEADER.length();
  }

  private static Twin named(String name) throws IOException {
    return new Twin(
        name,
        Files.readString(FOLDER.resolve(name + ".ptx")),
        Files.readString(FOLDER.resolve(name + ".cl")),
        Files.readString(FOLDER.resolve(name + ".json")));
  }
}
