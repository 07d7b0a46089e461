package dev.ptxport.runner.opencl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Formats one print record as C does. The C library sees only formats made here, one conversion at
 * a time, so a kernel's format cannot make it read or write anything else.
 */
final class Printf {
  /** A conversion as the kernel ABI delimits it, which decides the values that the record holds. */
  private static final Pattern CONVERSION =
      Pattern.compile("%([-+ #0-9.*hljztL]*+)([diuoxXcpsfFeEgGaA%])");

  private static final Pattern WELL_FORMED =
      Pattern.compile(
          "(?<flags>[-+ #0]*+)(?<width>\\*|\\d*)(?:\\.(?<precision>\\*|\\d*))?(?<length>[hljztL]*)");
  private static final int NO_PRECISION = -1;

  /** Room for any number beyond its width and precision. */
  private static final int LONGEST_NUMBER = 400;

  private static final MethodHandle WITH_LONG = linkSnprintf(ValueLayout.JAVA_LONG);
  private static final MethodHandle WITH_DOUBLE = linkSnprintf(ValueLayout.JAVA_DOUBLE);

  private final ByteBuffer values;
  private final int limit;

  /** One char for each byte, since widths count bytes. */
  private final StringBuilder text = new StringBuilder();

  private Printf(ByteBuffer record, int limit) {
    this.values = record.order(ByteOrder.LITTLE_ENDIAN);
    this.limit = limit;
  }

  /** Formats a record from its format string on; the text is cut off after {@code limit} bytes. */
  static byte[] format(ByteBuffer record, int limit) {
    var printf = new Printf(record, limit);
    printf.print();
    return printf.text.substring(0, Math.min(limit, printf.text.length())).getBytes(ISO_8859_1);
  }

  private void print() {
    String format = nextString();
    Matcher conversion = CONVERSION.matcher(format);
    int done = 0;
    while (text.length() < limit && conversion.find()) {
      text.append(format, done, conversion.start());
      text.append(convert(conversion.group(1), conversion.group(2).charAt(0)));
      done = conversion.end();
    }
    text.append(format, done, format.length());
  }

  private String convert(String modifiers, char kind) {
    if (kind == '%') {
      return "%";
    }
    Matcher parts = WELL_FORMED.matcher(modifiers);
    if (!parts.matches()) {
      modifiers.chars().filter(c -> c == '*').forEach(_ -> nextWord());
      Object _ = kind == 's' ? nextString() : nextWord();
      return "%" + modifiers + kind;
    }
    String flags = parts.group("flags");
    int width = amount(parts.group("width"));
    int precision =
        parts.group("precision") == null ? NO_PRECISION : amount(parts.group("precision"));
    String start = "%" + flags + "*.*";
    return switch (kind) {
      case 's' -> pad(prefix(nextString(), precision), flags, width);
      case 'c' -> pad(String.valueOf((char) (nextWord() & 0xff)), flags, width);
      case 'p' -> snprintf(WITH_LONG, start + kind, width, precision, nextWord());
      case 'd', 'i', 'u', 'o', 'x', 'X' -> {
        long value = narrow(nextWord(), parts.group("length"), kind == 'd' || kind == 'i');
        yield snprintf(WITH_LONG, start + "ll" + kind, width, precision, value);
      }
      default ->
          snprintf(
              WITH_DOUBLE, start + kind, width, precision, Double.longBitsToDouble(nextWord()));
    };
  }

  /** A width or precision. Beyond the limit, a larger one prints nothing more. */
  private int amount(String written) {
    double amount = written.equals("*") ? (int) nextWord() : Double.parseDouble("0" + written);
    int most = limit + LONGEST_NUMBER;
    return (int) Math.clamp(amount, -most, most);
  }

  private static long narrow(long value, String length, boolean signed) {
    int unused =
        switch (length) {
          case "hh" -> Long.SIZE - Byte.SIZE;
          case "h" -> Long.SIZE - Short.SIZE;
          default -> length.matches(".*[ljzt].*") ? 0 : Long.SIZE - Integer.SIZE;
        };
    return signed ? value << unused >> unused : value << unused >>> unused;
  }

  private static String prefix(String string, int precision) {
    return precision < 0 ? string : string.substring(0, Math.min(precision, string.length()));
  }

  private static String pad(String string, String flags, int width) {
    String padding = " ".repeat(Math.max(0, Math.abs(width) - string.length()));
    return width < 0 || flags.contains("-") ? string + padding : padding + string;
  }

  private static String snprintf(
      MethodHandle call, String format, int width, int precision, Object value) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(Math.abs(width) + Math.max(0, precision) + LONGEST_NUMBER);
      int _ =
          (int)
              call.invoke(out, out.byteSize(), arena.allocateFrom(format), width, precision, value);
      return out.getString(0, ISO_8859_1);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call snprintf", e);
    }
  }

  /** A record that a stray store has damaged may end early; its missing values are zero. */
  private long nextWord() {
    return values.remaining() < Long.BYTES ? 0 : values.getLong();
  }

  private String nextString() {
    var string = new StringBuilder();
    while (values.hasRemaining()) {
      byte next = values.get();
      if (next == 0) {
        break;
      }
      string.append((char) (next & 0xff));
    }
    return string.toString();
  }

  /** C's {@code snprintf} for a format of {@code *.*} and one value of {@code layout}. */
  @SuppressWarnings("restricted")
  private static MethodHandle linkSnprintf(ValueLayout layout) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow("snprintf"),
        FunctionDescriptor.of(
            ValueLayout.JAVA_INT,
            ValueLayout.ADDRESS,
            ValueLayout.JAVA_LONG,
            ValueLayout.ADDRESS,
            ValueLayout.JAVA_INT,
            ValueLayout.JAVA_INT,
            layout),
        Linker.Option.firstVariadicArg(3));
  }
}
