package dev.ptxport.devicetests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.check.Form;
import dev.ptxport.translator.check.InstructionTable;
import dev.ptxport.translator.check.InstructionTable.Refusal;
import dev.ptxport.translator.instructions.InstructionSet;
import dev.ptxport.translator.lower.Meaning;
import dev.ptxport.translator.syntax.PtxType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the instruction table to the ISA, to the executed cases, and to its page in the docs. */
class CoverageTest {
  private static final Path PAGE = Path.of("../docs/coverage.md");
  private static final String REWRITE =
      "mvn -pl device-tests -am test -Dtest=CoverageTest -Dsurefire.failIfNoSpecifiedTests=false"
          + " -Drewrite=true";
  private static final Pattern OPCODE =
      Pattern.compile("(?m)^\\s*(?:[\\w$]+:\\s+)?(?:@!?[\\w%$]+\\s+)?([a-z][a-z0-9]*)[.;\\s]");

  /** The reserved instruction keywords of PTX 9.0. */
  private static final List<String> KEYWORDS =
      Values.words(
          """
          abs activemask add addc alloca and applypriority atom bar barrier bfe bfi bfind bmsk bra
          brev brkpt brx call clusterlaunchcontrol clz cnot copysign cos cp createpolicy cvt cvta
          discard div dp2a dp4a elect ex2 exit fence fma fns getctarank griddepcontrol isspacep
          istypep ld ldmatrix ldu lg2 lop3 mad mad24 madc mapa match max mbarrier membar min mma
          mov movmatrix mul mul24 multimem nanosleep neg not or pmevent popc prefetch prefetchu
          prmt rcp red redux rem ret rsqrt sad selp set setmaxnreg setp shf shfl shl shr sin slct
          sqrt st stackrestore stacksave stmatrix sub subc suld suq sured sust szext tanh tcgen05
          tensormap testp tex tld4 trap txq vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2
          vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 vmin4 vote vset vset2 vset4 vshl vshr vsub vsub2
          vsub4 wgmma wmma xor
          """);

  private final InstructionTable<Meaning> table = InstructionSet.PTX.instructions();
  private final Map<String, List<Form<Meaning>>> translated =
      table.forms().stream().collect(groupingBy(Form::opcode, TreeMap::new, toList()));

  @Test
  void everyKeywordIsTranslatedOrRefused() {
    Stream<String> refused = wholeRefusals().stream().map(Refusal::opcode);
    assertThat(Stream.concat(translated.keySet().stream(), refused))
        .containsExactlyInAnyOrderElementsOf(KEYWORDS);
  }

  @Test
  void everyTranslatedKeywordIsInAnExecutedCase() throws IOException {
    Set<String> unused = new TreeSet<>(translated.keySet());
    try (Stream<Path> files = Files.walk(Path.of("src/test/resources/cases"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".ptx")).toList()) {
        OPCODE
            .matcher(Files.readString(file, ISO_8859_1))
            .results()
            .forEach(instruction -> unused.remove(instruction.group(1)));
      }
    }
    assertThat(unused).isEmpty();
  }

  @Test
  void pageIsCurrent() throws IOException {
    if (Boolean.getBoolean("rewrite")) {
      Files.writeString(PAGE, page());
    }
    assertThat(PAGE).as("rewrite it with: %s", REWRITE).hasContent(page());
  }

  private String page() {
    return """
    # Instruction coverage

    ptxport translates **%d of the %d** instructions of PTX 9.0, and a test runs each of them on
    both OpenCL runtimes. Everything else that is valid gets the diagnostic `unsupported-instruction`.
    [Differences from NVIDIA hardware](differences.md) lists where a result can differ.

    This page is generated from the instruction table:

    ```
    %s
    ```

    ## Refused instructions

    %s
    ## Refused forms

    A form is refused if it has the modifiers shown, whatever others it has.

    %s
    ## Translated instructions

    A row lists what any form of the instruction takes. The ISA says which combine.

    | Instruction | Types | Other modifiers |
    | --- | --- | --- |
    %s\
    """
        .formatted(
            translated.size(),
            KEYWORDS.size(),
            REWRITE,
            byReason(wholeRefusals()),
            byReason(table.refusals().stream().filter(r -> !r.modifiers().isEmpty()).toList()),
            translated.keySet().stream().map(this::row).collect(joining()));
  }

  private List<Refusal> wholeRefusals() {
    return table.refusals().stream().filter(refusal -> refusal.modifiers().isEmpty()).toList();
  }

  private static String byReason(List<Refusal> refusals) {
    var rows = new StringBuilder("| Refused | Reason |\n| --- | --- |\n");
    refusals.stream()
        .collect(groupingBy(Refusal::reason, TreeMap::new, toList()))
        .forEach((reason, all) ->
            rows.append(
                "| %s | %s |\n".formatted(code(all.stream().map(Refusal::toString)), reason)));
    return rows.toString();
  }

  private String row(String opcode) {
    return "| `%s` | %s | %s |\n"
        .formatted(opcode, code(modifiers(opcode, true)), code(modifiers(opcode, false)));
  }

  private Stream<String> modifiers(String opcode, boolean types) {
    return translated.get(opcode).stream()
        .flatMap(form -> form.choices().stream())
        .flatMap(choice -> choice.modifiers().stream())
        .filter(modifier -> (PtxType.named(modifier) != null) == types)
        .map(modifier -> "." + modifier);
  }

  private static String code(Stream<String> words) {
    String all = words.distinct().sorted().collect(joining(" "));
    return all.isEmpty() ? "" : "`" + all + "`";
  }
}
