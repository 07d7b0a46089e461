package dev.ptxport.translator.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.Translator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineTest {
  @ParameterizedTest(name = "{0} before {1}: {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          split-parameters | ssa              | the variables that it makes need no second round
          ssa              | dead-code        | every assignment to a variable counts as an effect
          ssa              | address-spaces   | an address is followed through phis and not through variables
          dead-code        | split-aggregates | a dead use of an address would keep its slot in memory
          address-spaces   | split-aggregates | only an access known to be local is replaced
          split-aggregates | link             | inlining goes by final sizes and by the slots that are left
          link             | shape            | a kernel must show the synchronisation and exits of its callees
          """)
  void stagesKeepTheirOrder(String earlier, String later, String reason) {
    assertThat(Translator.stages()).as(reason).containsSubsequence(earlier, later);
  }

  @Test
  void stagesHaveDistinctNames() {
    assertThat(Translator.stages()).doesNotHaveDuplicates();
  }
}
