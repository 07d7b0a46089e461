package dev.ptxport.translator.spirv;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints the modules that {@link SpirvModule} writes, in the syntax of {@code spirv-as}. */
public final class Disassembler {
  private static final int RESULT_COLUMN = 9;

  private static final Map<Integer, Opcode> OPCODES =
      Arrays.stream(Opcode.values())
          .collect(Collectors.toMap(opcode -> opcode.code, opcode -> opcode));
  private static final Map<Integer, String> EXTENDED =
      Arrays.stream(Enumerations.Extended.values())
          .collect(
              Collectors.toMap(each -> each.code, each -> each.name().toLowerCase(Locale.ROOT)));

  /** By the digits of {@link Opcode}'s layouts. */
  private static final List<Map<Integer, String>> ENUMERATIONS =
      List.of(
          Map.of(2, "Physical64"),
          Map.of(2, "OpenCL"),
          Map.of(6, "Kernel"),
          Map.of(30, "VecTypeHint", 31, "ContractionOff", 35, "SubgroupSize"),
          Arrays.stream(Enumerations.Capability.values())
              .collect(Collectors.toMap(each -> each.code, each -> each.title)),
          Map.of(
              0,
              "UniformConstant",
              1,
              "Input",
              4,
              "Workgroup",
              5,
              "CrossWorkgroup",
              7,
              "Function",
              8,
              "Generic"),
          Map.of(0, "None", 2, "DontInline"),
          Map.of(1, "Volatile", 2, "Aligned"),
          Map.of(
              11,
              "BuiltIn",
              22,
              "Constant",
              38,
              "FuncParamAttr",
              39,
              "FPRoundingMode",
              41,
              "LinkageAttributes",
              44,
              "Alignment"),
          Map.of(3, "OpenCL_C"));

  /** The names that a decoration's last operand takes. */
  private static final Map<Integer, Map<Integer, String>> DECORATION_OPERANDS =
      Map.of(
          Enumerations.BUILT_IN,
              Map.of(
                  24,
                  "NumWorkgroups",
                  25,
                  "WorkgroupSize",
                  26,
                  "WorkgroupId",
                  27,
                  "LocalInvocationId",
                  41,
                  "SubgroupLocalInvocationId"),
          Enumerations.FUNC_PARAM_ATTR, Map.of(2, "ByVal"),
          Enumerations.FP_ROUNDING_MODE, Map.of(0, "RTE", 1, "RTZ", 2, "RTP", 3, "RTN"),
          Enumerations.LINKAGE_ATTRIBUTES, Map.of(0, "Export"));

  private final byte[] bytes;
  private final IntBuffer words;
  private final StringBuilder text;
  private final BitSet floatTypes = new BitSet();

  private Disassembler(byte[] binary) {
    bytes = binary;
    words = ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    text = new StringBuilder(binary.length * 2);
  }

  public static String disassemble(byte[] binary) {
    return new Disassembler(binary).module();
  }

  private String module() {
    if (words.limit() < SpirvModule.HEADER_WORDS || words.get(0) != SpirvModule.MAGIC) {
      throw new IllegalArgumentException("not a SPIR-V module");
    }
    text.append("; SPIR-V\n; Version: 1.")
        .append((words.get(1) >> 8) & 0xff)
        .append("\n; Bound: ")
        .append(words.get(3))
        .append('\n');
    words.position(SpirvModule.HEADER_WORDS);
    while (words.hasRemaining()) {
      int start = words.position();
      int first = words.get();
      instruction(
          requireNonNull(OPCODES.get(first & 0xffff), "an opcode that is never emitted"),
          start + (first >>> 16));
    }
    return text.toString();
  }

  private void instruction(Opcode opcode, int end) {
    int start = words.position();
    int resultAt = opcode.layout.indexOf('R');
    String result = resultAt < 0 ? "" : "%" + words.get(start + resultAt) + " = ";
    if (opcode == Opcode.FUNCTION) {
      text.append('\n');
    } else if (opcode == Opcode.TYPE_FLOAT) {
      floatTypes.set(words.get(start));
    }
    text.repeat(' ', Math.max(0, RESULT_COLUMN - result.length()))
        .append(result)
        .append(opcode.mnemonic);
    for (int operand = 0; words.position() < end; operand++) {
      char kind = opcode.layout.charAt(Math.min(operand, opcode.layout.length() - 1));
      switch (kind) {
        case 'R' -> words.get();
        case 'T', 'i' -> text.append(" %").append(words.get());
        case 'n' -> text.append(' ').append(words.get());
        case 's' -> string();
        case 'g' -> text.append(words.get() == Enumerations.REDUCE ? " Reduce" : " ?");
        case 'v' -> constant(floatTypes.get(words.get(start)), end - words.position() > 1);
        case 'x' -> text.append(' ').append(EXTENDED.get(words.get()));
        case 'w' -> text.append(' ').append(words.get()).append(" %").append(words.get());
        default -> text.append(' ').append(ENUMERATIONS.get(kind - '0').get(words.get()));
      }
      if (opcode == Opcode.DECORATE && operand == 1 && words.position() < end) {
        decorationOperands(words.get(start + 1));
      }
    }
    text.append('\n');
  }

  private void decorationOperands(int decoration) {
    if (decoration == Enumerations.LINKAGE_ATTRIBUTES) {
      string();
    }
    int operand = words.get();
    text.append(' ')
        .append(
            DECORATION_OPERANDS
                .getOrDefault(decoration, Map.of())
                .getOrDefault(operand, Integer.toString(operand)));
  }

  /** Every string is made of identifiers, so none needs escapes. */
  private void string() {
    int start = words.position() * Integer.BYTES;
    int length = 0;
    while (bytes[start + length] != 0) {
      length++;
    }
    text.append(" \"").append(new String(bytes, start, length, StandardCharsets.UTF_8)).append('"');
    words.position(words.position() + length / Integer.BYTES + 1);
  }

  private void constant(boolean isFloat, boolean wide) {
    long bits = Integer.toUnsignedLong(words.get()) | (wide ? (long) words.get() << 32 : 0);
    text.append(' ');
    if (!isFloat) {
      text.append(Long.toUnsignedString(bits));
      return;
    }
    double value = wide ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    if (!Double.isFinite(value)) {
      // One past the largest exponent spells an infinity or, with its payload, a NaN.
      String fraction =
          wide
              ? "%013x".formatted(bits & ((1L << 52) - 1))
              : "%06x".formatted((bits & ((1 << 23) - 1)) << 1);
      text.append(bits >>> (wide ? 63 : 31) != 0 ? "-" : "")
          .append("0x1.")
          .append(fraction)
          .append(wide ? "p+1024" : "p+128");
    } else if (value != 0 && Math.abs(value) < (wide ? Double.MIN_NORMAL : Float.MIN_NORMAL)) {
      int scale = 128;
      String normal = Double.toHexString(Math.scalb(value, scale));
      text.append(normal, 0, normal.indexOf('p') + 1)
          .append(Math.getExponent(Math.scalb(value, scale)) - scale);
    } else {
      text.append(wide ? Double.toString(value) : Float.toString((float) value));
    }
  }
}
