package dev.ptxport.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "dev.ptxport.cli", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
  @ArchTest
  static final ArchRule PACKAGES_DEPEND_ONE_WAY =
      slices().matching("dev.ptxport.cli.(*)..").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule CLIENT_COMMANDS_NEED_NO_SPRING_AND_NO_INTERNALS =
      classes()
          .that()
          .resideOutsideOfPackage("dev.ptxport.cli")
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage(
              "dev.ptxport.cli.*",
              "dev.ptxport.containers",
              "dev.ptxport.runner..",
              "dev.ptxport.service.hash",
              "dev.ptxport.service.json",
              "dev.ptxport.translator",
              "dev.ptxport.translator.api",
              "com.github.luben.zstd",
              "java..",
              "javax.xml..",
              "org.jspecify..",
              "picocli",
              "tools.jackson..");
}
