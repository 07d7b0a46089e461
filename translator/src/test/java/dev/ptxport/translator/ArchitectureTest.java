package dev.ptxport.translator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final String ROOT = "dev.ptxport.translator";
  private static final JavaClasses TRANSLATOR =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages(ROOT);

  @Test
  void packagesDependOneWay() {
    slices().matching("dev.ptxport.(**)").should().beFreeOfCycles().check(TRANSLATOR);
  }

  @Test
  void antlrStaysInTheParser() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".syntax")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.antlr..")
        .check(TRANSLATOR);
  }

  /** From the IR on, nothing but the linker knows of PTX. */
  @ParameterizedTest(name = "{0} uses only {1}")
  @CsvSource({
    "api, api",
    "support, support",
    "ir, ir api support",
    "passes, passes ir support",
    "drivers, drivers passes ir api support",
    "shape, shape drivers passes ir api support",
    "spirv, spirv ir diagnostic support",
  })
  void packagesKnowOnlyWhatIsBelowThem(String user, String used) {
    classes()
        .that()
        .resideInAPackage(ROOT + "." + user)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            Stream.concat(
                    Stream.of("java..", "org.jspecify..", ""),
                    Stream.of(used.split(" ", -1)).map(name -> ROOT + "." + name))
                .toArray(String[]::new))
        .check(TRANSLATOR);
  }
}
