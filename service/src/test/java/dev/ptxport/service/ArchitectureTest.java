package dev.ptxport.service;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import dev.ptxport.service.cache.ArtifactCache;

@AnalyzeClasses(
    packages = "dev.ptxport.service",
    importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
  @ArchTest
  static final ArchRule FEATURES_DEPEND_ONE_WAY =
      slices().matching("dev.ptxport.service.(*)..").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule WHAT_THE_COMMAND_SHARES_NEEDS_NO_SPRING =
      noClasses()
          .that()
          .resideInAnyPackage("..service.hash", "..service.json")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("org.springframework..");

  @ArchTest
  static final ArchRule ONLY_TRANSLATOR_OUTPUT_ENTERS_THE_CACHE =
      noClasses()
          .that()
          .resideOutsideOfPackages("..service.compile", "..service.cache")
          .should()
          .dependOnClassesThat()
          .belongToAnyOf(ArtifactCache.class);
}
