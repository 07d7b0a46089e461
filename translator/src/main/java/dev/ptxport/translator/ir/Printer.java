package dev.ptxport.translator.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The text form of a function, for people and for tests. */
public final class Printer {
  private final Function function;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Map<Object, Integer> variables = new HashMap<>();
  private final Map<Block, String> labels = new HashMap<>();

  public Printer(Function function) {
    this.function = function;
    function.parameters().forEach(this::name);
    for (Block block : function.blocks()) {
      labels.put(block, "b" + labels.size());
      block.instructions().stream().filter(Printer::hasName).forEach(this::name);
    }
  }

  public String text() {
    String parameters =
        function.parameters().stream()
            .map(p -> p.type() + " " + name(p))
            .collect(Collectors.joining(", "));
    var text =
        new StringBuilder("function ")
            .append(function.name())
            .append('(')
            .append(parameters)
            .append(')');
    text.append(function.results().isEmpty() ? "" : " -> " + function.results()).append('\n');
    for (Block block : function.blocks()) {
      text.append(label(block)).append(":\n");
      block
          .instructions()
          .forEach(instruction -> text.append("  ").append(line(instruction)).append('\n'));
    }
    return text.toString();
  }

  public String label(Block block) {
    return labels.getOrDefault(block, "b?");
  }

  public String line(Value instruction) {
    List<String> parts = new ArrayList<>();
    Object attachment = instruction.attachment();
    if (attachment instanceof Variable) {
      parts.add("$" + variables.computeIfAbsent(attachment, _ -> variables.size()));
    } else if (attachment != null) {
      parts.add(attachment instanceof Enum<?> ? lowerCase(attachment) : attachment.toString());
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      String from =
          instruction.op() == Op.PHI ? label(instruction.block().predecessors().get(i)) + ": " : "";
      parts.add(from + name(instruction.operand(i)));
    }
    if (instruction.immediate() != 0) {
      parts.add("#" + instruction.immediate());
    }
    if (instruction.op().isTerminator()) {
      Arrays.stream(instruction.block().successors()).map(this::label).forEach(parts::add);
    }
    String result = hasName(instruction) ? name(instruction) + " = " : "";
    String type = instruction.type() == Type.VOID ? "" : "." + instruction.type();
    return (result + instruction.op() + type + " " + String.join(", ", parts)).strip();
  }

  private static boolean hasName(Value instruction) {
    return instruction.type() != Type.VOID
        || instruction.op() == Op.CALL
        || instruction.op() == Op.CALL_INDIRECT;
  }

  private String name(Value value) {
    return switch (value.op()) {
      case CONSTANT -> literal(value);
      case ENVIRONMENT -> "@" + lowerCase(value.attachment(Environment.class));
      case SYMBOL, SLOT, TABLE -> "&" + value.attachment();
      default -> "%" + numbers.computeIfAbsent(value, _ -> numbers.size());
    };
  }

  private static String literal(Value constant) {
    return switch (constant.type()) {
      case BOOL -> Boolean.toString(constant.immediate() != 0);
      case F32 -> "0f%08X".formatted(constant.immediate());
      case F64 -> "0d%016X".formatted(constant.immediate());
      default -> Long.toString(constant.signed());
    };
  }

  private static String lowerCase(Object name) {
    return name.toString().toLowerCase(Locale.ROOT);
  }
}
