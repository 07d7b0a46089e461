package dev.ptxport.devicetests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Case;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Expectation;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Names;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Tolerance;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.translator.api.Options;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a case from the {@code //!} comments of a PTX file, which may stand anywhere in it. {@link
 * Values} has the forms of values.
 *
 * <pre>{@code
 * //! buffer in f32 = 1 2.5 nan 0x7f800001
 * //! buffer out u32[64]                  64 zeroed elements; with values, the first are given
 * //! global scale f32 = 0.5
 * //! option stackBytes=1024
 * //! launch k grid=2 block=8,4 shared=64 (in, out+16, u32:5, {u32:1 u32:0 in})
 * //! expect out = 0..31 7*32             a prefix of the buffer
 * //!   9 10                              a line with no keyword continues the one before
 * //! expect out+256 f32 ulps=2 = 0.1     from a byte offset, in another type; also abs= and rel=
 * //! expect out u64 += 5                 after the buffer's previous expectation, aligned
 * //! stdout one line of printf output
 * //! trap a part of the message
 * }</pre>
 *
 * <p>A launch is one thread unless it says otherwise, and without an argument list it takes every
 * buffer in order. A file with no {@code launch} runs each of its kernels in that way.
 */
final class CaseComments {
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          " ?(buffer|global|option|launch|expect|stdout|trap)(?: (.*))?", Pattern.DOTALL);
  private static final Pattern MEMORY =
      Pattern.compile("(\\S+) +(\\w+)(?:\\[(\\d+)])? *(?:=(.*))?");
  private static final Pattern LAUNCH = Pattern.compile("([^\\s(]+)([^(]*)(?:\\((.*)\\))?");
  private static final Pattern EXPECT =
      Pattern.compile("(\\w+)(?:\\+(\\d+))?(?: +([usf]\\d+))?((?: +\\w+=\\S+)*) +(\\+?=)(.*)");
  private static final Pattern ARGUMENT = Pattern.compile("\\{([^}]*)}|[^\\s,]+");
  private static final Pattern ENTRY = Pattern.compile("\\.entry\\s+([\\w$%]+)");

  private final Map<String, Buffer> buffers = new LinkedHashMap<>();
  private final Map<String, Buffer> globals = new LinkedHashMap<>();
  private final Map<String, String> options = new LinkedHashMap<>();
  private final List<Launch> launches = new ArrayList<>();
  private final List<Expectation> expectations = new ArrayList<>();
  private final Map<String, Integer> expectedUpTo = new HashMap<>();
  private String stdout;
  private String trap;

  private CaseComments() {}

  static Case read(Path file) throws IOException {
    byte[] source = Files.readAllBytes(file);
    String text = new String(source, UTF_8);
    var comments = new CaseComments();
    for (String directive : directives(text)) {
      try {
        comments.apply(directive);
      } catch (RuntimeException e) {
        throw new IllegalArgumentException("in `//!" + directive + "`: " + e.getMessage(), e);
      }
    }
    if (comments.launches.isEmpty()) {
      ENTRY.matcher(text).results().forEach(entry -> comments.launch(entry.group(1)));
    }
    return comments.toCase(file, source);
  }

  private static List<String> directives(String text) {
    var directives = new ArrayList<String>();
    for (String line : text.lines().filter(line -> line.contains("//!")).toList()) {
      String comment = line.substring(line.indexOf("//!") + 3);
      boolean continues = !directives.isEmpty() && !DIRECTIVE.matcher(comment).matches();
      directives.add(continues ? directives.removeLast() + " " + comment : comment);
    }
    return directives;
  }

  private void apply(String directive) {
    Matcher parts = match(DIRECTIVE, directive);
    String rest = requireNonNullElse(parts.group(2), "");
    switch (parts.group(1)) {
      case "buffer" -> declare(buffers, rest);
      case "global" -> declare(globals, rest);
      case "option" -> options.putAll(settings(rest, Options.NAMES));
      case "launch" -> launch(rest);
      case "expect" -> expect(rest);
      case "stdout" -> stdout = requireNonNullElse(stdout, "") + rest + "\n";
      default -> trap = rest.strip();
    }
  }

  private static void declare(Map<String, Buffer> into, String text) {
    Matcher parts = match(MEMORY, text);
    ElementType type = ElementType.named(parts.group(2));
    byte[] given = Values.parse(type, requireNonNullElse(parts.group(4), ""));
    int size =
        parts.group(3) == null ? given.length : Integer.parseInt(parts.group(3)) * type.size();
    if (size < given.length) {
      throw new IllegalArgumentException("more values than elements");
    }
    into.put(parts.group(1), Buffer.of(type, Arrays.copyOf(given, size)));
  }

  private void launch(String text) {
    Matcher parts = match(LAUNCH, text);
    Map<String, String> settings = settings(parts.group(2), List.of("grid", "block", "shared"));
    String arguments = requireNonNullElse(parts.group(3), String.join(" ", buffers.keySet()));
    launches.add(
        new Launch(
            parts.group(1),
            extents(settings.getOrDefault("grid", "1")),
            extents(settings.getOrDefault("block", "1")),
            Integer.parseInt(settings.getOrDefault("shared", "0")),
            ARGUMENT
                .matcher(arguments)
                .results()
                .map(each -> argument(requireNonNullElse(each.group(1), each.group())))
                .toList()));
  }

  /** Scalars and addresses, packed with no padding. */
  private static Argument argument(String members) {
    var bytes = new ByteArrayOutputStream();
    var addresses = new ArrayList<Argument.Address>();
    for (String member : Values.words(members)) {
      String[] scalar = member.split(":", 2);
      if (scalar.length == 2) {
        bytes.writeBytes(Values.parse(ElementType.named(scalar[0]), scalar[1]));
      } else {
        String[] address = member.split("\\+", 2);
        long offset = address.length == 2 ? Long.parseLong(address[1]) : 0;
        addresses.add(new Argument.Address(bytes.size(), address[0], offset));
        bytes.writeBytes(new byte[Long.BYTES]);
      }
    }
    return new Argument(bytes.toByteArray(), addresses);
  }

  private void expect(String text) {
    Matcher parts = match(EXPECT, text);
    String name = parts.group(1);
    ElementType type =
        parts.group(3) == null
            ? Names.find(buffers, "buffer", name).type()
            : ElementType.named(parts.group(3));
    int offset =
        parts.group(5).equals("+=")
            ? Math.ceilDiv(expectedUpTo.getOrDefault(name, 0), type.size()) * type.size()
            : Integer.parseInt(requireNonNullElse(parts.group(2), "0"));
    Map<String, String> settings = settings(parts.group(4), List.of("ulps", "abs", "rel"));
    var tolerance =
        new Tolerance(
            Long.parseLong(settings.getOrDefault("ulps", "0")),
            Double.parseDouble(settings.getOrDefault("abs", "0")),
            Double.parseDouble(settings.getOrDefault("rel", "0")));
    byte[] expected = Values.parse(type, parts.group(6));
    expectations.add(new Expectation(name, offset, Buffer.of(type, expected), tolerance));
    expectedUpTo.put(name, offset + expected.length);
  }

  private Case toCase(Path file, byte[] source) {
    if (expectations.isEmpty() && stdout == null && trap == null) {
      throw new IllegalArgumentException("the case expects nothing");
    }
    List<String> read = expectations.stream().map(Expectation::buffer).toList();
    var workload = new Workload(buffers, globals, launches, read, Workload.DEFAULT_HEAP_BYTES);
    return new Case(
        file, new Request(source, options, null, workload), null, expectations, stdout, trap);
  }

  private static Map<String, String> settings(String text, List<String> known) {
    var settings = new LinkedHashMap<String, String>();
    for (String setting : text.strip().split("\\s+", -1)) {
      String[] pair = setting.split("=", 2);
      if (pair.length == 2 && known.contains(pair[0])) {
        settings.put(pair[0], pair[1]);
      } else if (!setting.isEmpty()) {
        throw Names.unknown("setting", setting, known);
      }
    }
    return settings;
  }

  private static Dim3 extents(String text) {
    return Dim3.of(Values.words(text).stream().map(Integer::valueOf).toList());
  }

  private static Matcher match(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(pattern.equals(DIRECTIVE) ? text : text.strip());
    if (!matcher.matches()) {
      throw new IllegalArgumentException("not of a form that CaseComments describes");
    }
    return matcher;
  }
}
