package dev.ptxport.devicetests.floats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ptxport.devicetests.floats.Trial.Subject;
import dev.ptxport.devicetests.sweep.Spellings;
import dev.ptxport.devicetests.sweep.Statement;
import dev.ptxport.translator.check.OperandRule;
import dev.ptxport.translator.syntax.PtxType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the table's floating-point forms and conversions against exact arithmetic, on operands from
 * memory and on constants. {@code -Dsweep=all} takes every mix of modifiers, and many more values.
 */
class FloatPropertiesTest {
  private static final int EVERY = Integer.MAX_VALUE;
  private static final int ROWS = Spellings.ALL ? 8192 : 2048;

  @TestFactory
  Stream<DynamicTest> formsAgreeWithExactArithmetic() {
    return subjects(Spellings.ALL ? EVERY : 16, ".*").stream()
        .gather(Gatherers.windowFixed(100))
        .map(batch ->
            dynamicTest(
                batch.getFirst().statement().mnemonic() + " and others",
                () -> {
                  var trial = new Trial(ROWS);
                  var random = new Random(1);
                  batch.forEach(each -> trial.add(each, types -> Inputs.mixed(types, ROWS)));
                  batch.forEach(each -> trial.addFolded(each, random));
                  assertThat(String.join("\n", trial.mistakes())).isEmpty();
                }));
  }

  /** A driver's compiler folds its own library, where it may trip on what no run would. */
  @Test
  void libraryFunctionsTakeEdgeConstants() {
    var trial = new Trial(64);
    String forms =
        "\\w+\\.approx\\.f(32|64)|ex2\\.approx\\.f16|(sqrt\\.rn|fma\\.rn|abs|max)\\.f(32|64)"
            + "|cvt\\.(r[nz]i\\.(f32\\.f32|f64\\.f64|s32\\.f32|u64\\.f64)|rz\\.f32\\.f64)";
    for (Subject subject : subjects(EVERY, forms)) {
      Format format = Format.of(subject.sources().getFirst());
      for (double edge : List.of(Double.NaN, Double.NEGATIVE_INFINITY, format.greatest, -0.0)) {
        var row = new long[subject.sources().size()];
        Arrays.fill(row, format.encode(edge));
        trial.addFolded(subject, row);
      }
    }
    assertThat(String.join("\n", trial.mistakes())).isEmpty();
  }

  @Test
  void everyNarrowValueConverts() {
    var trial = new Trial(1 << 16);
    long[][] rows = Inputs.exhaustive();
    String forms =
        "cvt\\.(f32\\.b?f16|rn\\.(bf16\\.f16|f16\\.bf16|b?f16x2\\.u?e.*|satfinite\\.e.*\\.f16x2)"
            + "|r[zp]\\.ue8m0x2\\.bf16x2)|(ex2|tanh)\\..*16";
    List<Subject> chosen = subjects(EVERY, forms);
    assertThat(chosen).hasSize(21);
    chosen.forEach(each -> trial.add(each, _ -> rows));
    assertThat(String.join("\n", trial.mistakes())).isEmpty();
  }

  /** In an order that lets neighbours share their operands. */
  private static List<Subject> subjects(int spellings, String mnemonics) {
    List<Subject> subjects = new ArrayList<>();
    for (Spellings form : Spellings.ofEveryForm()) {
      if (Reference.OPCODES.contains(form.opcode())) {
        List<Statement> wanted =
            form.fitting(form.opcode().startsWith("set") ? 0 : spellings).stream()
                .filter(
                    each -> each.mnemonic().matches(mnemonics) && isFloatingPointOrConversion(each))
                .toList();
        Spellings.translatable(wanted)
            .forEach(each -> subjects.add(new Subject(each, sources(form, each))));
      }
    }
    subjects.sort(Comparator.comparing(subject -> subject.sources().toString()));
    return subjects;
  }

  private static boolean isFloatingPointOrConversion(Statement statement) {
    List<PtxType> types =
        statement.modifiers().stream().map(PtxType::named).filter(Objects::nonNull).toList();
    return statement.opcode().equals("cvt") || Format.of(types.getLast()) != null;
  }

  private static List<PtxType> sources(Spellings form, Statement statement) {
    return form.rules(statement).stream().skip(1).map(OperandRule::type).toList();
  }
}
