package dev.ptxport.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.service.testing.Modules;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows {@code docs/build-recipes.md} and {@code docs/library.md} to the letter. */
class RecipesIT {
  private static final String RECIPES = "docs/build-recipes.md";

  @TempDir Path folder;

  @Test
  void makeBuildsAndTestsAKernel() throws Exception {
    Shell shell = cudaProject();
    Files.writeString(folder.resolve("Makefile"), Manual.blocks(RECIPES, "make").getFirst());

    assertThat(shell.run("make all check")).contains("1 passed, 0 failed");

    shell.run("spirv-val scale.spv && make --question all");
  }

  @Test
  void cmakeBuildsAKernel() throws Exception {
    Shell shell = cudaProject();
    Files.writeString(folder.resolve("CMakeLists.txt"), Manual.blocks(RECIPES, "cmake").getFirst());

    shell.run("cmake -S . -B build && cmake --build build && spirv-val build/scale.spv");

    assertThat(shell.run("spirv-dis build/scale.spv")).contains("\"scale\"");
    assertThat(shell.run("cmake --build build")).doesNotContain("scale.spv");
  }

  @Test
  void theLibraryNeedsOnlyItsOwnJars() throws Exception {
    Path saxpy = Shell.PROJECT.resolve("examples/saxpy.ptx");
    Files.writeString(
        folder.resolve("Example.java"), Manual.blocks("docs/library.md", "java").getFirst());

    String printed =
        new Shell(folder)
            .run(
                """
                jars=$(printf %s: "$PROJECT"/target/ptxport/lib/{translator,antlr4,jspecify}-*.jar)
                "$JAVA_HOME/bin/java" -cp "$jars" Example.java "$PROJECT/examples/saxpy.ptx" out.spv
                """);

    assertThat(printed).isEqualTo("saxpy takes 4 parameters\n");
    assertThat(folder.resolve("out.spv"))
        .hasBinaryContent(Modules.spirvOf(Files.readString(saxpy)));
  }

  private Shell cudaProject() throws Exception {
    Files.writeString(folder.resolve("scale.cu"), Manual.blocks(RECIPES, "cuda").getFirst());
    Files.writeString(folder.resolve("scale.json"), Manual.blocks(RECIPES, "json").getFirst());
    return new Shell(folder);
  }
}
