package dev.ptxport.devicetests.sweep;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Modules that hold statements. */
final class Listing {
  static final String NEWEST = "sm_120a";
  static final String LABEL = "end";
  static final String FUNCTION = "callee";
  static final String TARGETS = "targets";
  static final String KERNEL = "sweep";
  static final List<String> REGISTER_TYPES =
      List.of(
          "pred", "b8", "b16", "b32", "b64", "b128", "u16", "u32", "u64", "s32", "f16", "f32",
          "f64");

  private static final Pattern REGISTER = Pattern.compile("%(\\w+)_(\\d+)");
  private static final int REGISTER_BYTES = 16;

  static String register(String type, int number) {
    return "%" + type + "_" + number;
  }

  /** A line for each statement, from {@link #firstLine} on. */
  static String plain(String target, List<Statement> statements) {
    return module(
        target, statements.stream().map(Statement::toString).collect(Collectors.joining("\n")));
  }

  static int firstLine() {
    return (int) opening("sm_90").lines().count() + 1;
  }

  /**
   * Each statement in a branch that the kernel's first parameter picks, with its registers loaded
   * before and stored after, so that no compiler can drop it. Parameter 0 picks none.
   */
  static String live(String target, List<Statement> statements) {
    var body = new StringBuilder("ld.param.u32 %pick, [pick];\nld.param.u64 %data, [data];\n");
    for (int i = 0; i < statements.size(); i++) {
      String statement = statements.get(i).toString();
      body.append("setp.ne.u32 %%skip, %%pick, %d;\n@%%skip bra after%d;\n".formatted(i + 1, i));
      REGISTER.matcher(statement).results().forEach(use -> body.append(load(use.group())));
      body.append(statement).append('\n');
      REGISTER.matcher(statement).results().forEach(use -> body.append(store(use.group())));
      body.append("after%d:\n".formatted(i));
    }
    return module(target, body.toString());
  }

  private static String load(String register) {
    return register.startsWith("%pred")
        ? "ld.global.b32 %%flag, %s;\nsetp.ne.b32 %s, %%flag, 0;\n"
            .formatted(home(register), register)
        : "ld.global.%s %s, %s;\n".formatted(typeOf(register), register, home(register));
  }

  private static String store(String register) {
    return register.startsWith("%pred")
        ? "selp.b32 %%flag, 1, 0, %s;\nst.global.b32 %s, %%flag;\n"
            .formatted(register, home(register))
        : "st.global.%s %s, %s;\n".formatted(typeOf(register), home(register), register);
  }

  private static String typeOf(String register) {
    return register.substring(1, register.indexOf('_'));
  }

  private static String home(String register) {
    int number = Integer.parseInt(register.substring(register.indexOf('_') + 1));
    return "[%data+" + number * REGISTER_BYTES + "]";
  }

  private static String module(String target, String body) {
    return opening(target) + body + "\n" + LABEL + ": ret;\n}\n";
  }

  private static String opening(String target) {
    int architecture = Integer.parseInt(target.replaceAll("\\D", ""));
    String registers =
        REGISTER_TYPES.stream()
            .filter(type -> !type.equals("b128") || architecture >= 70)
            .map(type -> ".reg .%s %%%s_<128>;".formatted(type, type))
            .collect(Collectors.joining());
    return """
    .version 9.0
    .target %s
    .address_size 64
    .func %s() { ret; }
    .entry %s(.param .u32 pick, .param .u64 data) {
    .reg .b32 %%pick, %%flag; .reg .b64 %%data; .reg .pred %%skip; %s
    %s
    """
        .formatted(
            target,
            FUNCTION,
            KERNEL,
            registers,
            architecture >= 30 ? TARGETS + ": .branchtargets " + LABEL + ";" : "");
  }

  private Listing() {}
}
